export const Brand = () => (
  <a className="brand" href="#/">
    <img src="web/icon.svg" alt="" />
    inquest
  </a>
);
