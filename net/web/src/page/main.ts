import { startApp } from "morula";

// The global is for the browser's console, and for the tests that drive a browser.
Object.assign(globalThis, { morula: startApp() });
