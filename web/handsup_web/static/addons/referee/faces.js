import { followFaces } from "../../kit/faces.js";

export const mount = ({ onView }) => followFaces(onView);
