/** A page that only lists the lessons. */

import { carrySeed } from "../address";
import { offerLanguages } from "./languages";

carrySeed();
offerLanguages();
