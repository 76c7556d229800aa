// What games usually call things. A name only chooses where to listen; measurements decide.
import { calleeOf, type Node, nameOf } from "./syntax.js";

const DT =
  /^_?(d_?t|dt_?(ms|s|secs?|seconds)|delta_?(time|t|ms|s|secs?|seconds)?|elapsed\w*|time_?(step|delta|diff|passed|elapsed)|frame_?(time|delta)|seconds_?passed|modifier)$/i;

export const isDt = (node: Node): boolean => DT.test(nameOf(node));

export const isRandom = (node: Node): boolean =>
  /^(get)?_?(rand|rnd|rng)|^(Float)?Between$|^(frac|(integer|real)InRange)$/i.test(calleeOf(node));

export const isLerp = (node: Node): boolean =>
  /lerp|^(mix|linear|interpolate)$/i.test(calleeOf(node));

/** A method that moves its object on from where it is, as three.js, p5 and Matter.js name them. */
export const isRelativeMethod = (name: string): boolean =>
  /^(i?(add|sub(tract)?|mult?(iply)?|div(ide)?)(Scalar|ScaledVector|Vectors?|To|From|InPlace|Self|Local)?|scale(AndAdd)?|s?lerp(Self)?|(translate|rotate|move)([XYZ]|By|On\w+|Forward|Right)?|applyAxisAngle)$/i.test(
    name,
  );

export const isVectorName = (name: string): boolean => /vel|acc|force|dir|grav|^v$/i.test(name);

export const isTimeLike = (text: string): boolean =>
  /time|then|last|now|elapsed|delta|acc|cool|next|wait|delay|interval|reload|prev|since|clock|lag\b|dt\b/i.test(
    text,
  );

/** An engine or the browser reads these, though the game's own code may not. */
export const isDrawn = (name: string): boolean =>
  /^([xyzw]|rotation|angle|alpha|opacity|scale[XY]?|value|left|top|width|height|transform|offset[XY]?|tilePosition[XY]|scroll[XY]|intensity|zoom)$/.test(
    name,
  );
