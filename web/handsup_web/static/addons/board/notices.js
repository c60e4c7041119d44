import { watchNotices } from "../../shell/notices.js";

export const mount = () => watchNotices();
