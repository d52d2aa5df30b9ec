import "./styles/base.css";
import { render } from "preact";
import { Root } from "./admin/root";

render(<Root />, document.body);
