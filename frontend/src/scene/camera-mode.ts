export const CAMERA_MODES = ["follow", "orbit", "eyes", "top"] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];
