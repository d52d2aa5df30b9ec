import "./ui.css";

export { Button, IconButton } from "./button";
export { Dialog } from "./dialog";
export { Icon, type IconName } from "./icon";
export { attempt, messageOf, toast, Toasts } from "./toast";
export { Checkbox, mostLetters, Select, TextField } from "./field";
export { useOneAtATime } from "./busy";
export { dateText, deadlineText } from "./dates";
export { saveRecording } from "./save";
export { usePolling } from "./polling";
