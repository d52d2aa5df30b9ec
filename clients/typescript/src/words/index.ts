export { capitalised, titleOr, withArticle, type Sentence, type Tone } from "./english.js";
export * from "./labels.js";
export * from "./narration.js";
