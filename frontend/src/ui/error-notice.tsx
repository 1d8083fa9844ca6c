export function ErrorNotice({ children }: { children?: string }) {
  return children ? (
    <p class="notice danger" role="alert">
      {children}
    </p>
  ) : null;
}
