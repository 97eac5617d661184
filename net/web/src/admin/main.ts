import { chooseLanguage } from "../text/translate.ts";
import { AdminPage } from "./page.ts";

const language = chooseLanguage(navigator.languages);
const page = new AdminPage(language);
document.documentElement.lang = language;
document.documentElement.classList.toggle("light", matchMedia("(prefers-color-scheme: light)").matches);
document.title = page.t("title");
document.body.append(page.element);
