import{startApp as a}from"/morula.js";Object.assign(globalThis,{morula:a()});
