/** A hash of Umpire's own source, put in by the bundler. */
declare const UMPIRE_BUILD_ID: string | undefined;

declare module '*?raw' {
  const text: string;
  export default text;
}

declare module '*.css';
