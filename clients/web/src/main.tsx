import "./styles/base.css";
import { render } from "preact";
import { App } from "./app/app";
import { Root } from "./app/root";

const app = new App();
render(<Root app={app} />, document.body);
app.start();
