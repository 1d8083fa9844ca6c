/** Says what went wrong, if anything has. */
export function Problem({ children }: { children?: string }) {
  return children ? (
    <p class="notice danger" role="alert">
      {children}
    </p>
  ) : null;
}
