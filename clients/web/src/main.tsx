import "./styles/base.css";
import { render } from "preact";
import { Toasts } from "./ui";

render(<Toasts />, document.body);
