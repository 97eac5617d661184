/** What an instance's quad is filled with. Every shape goes through one shader, so a frame is one draw call. */
export const Shape = {
  circle: 0,
  ring: 1,
  glow: 2,
  spikes: 3,
  rect: 4,
  jelly: 5,
  picture: 6,
  roundPicture: 7,
} as const;

export const SHAPE_VERTEX = `#version 300 es
layout(location = 0) in vec4 box;    // centre and half extents, in device pixels
layout(location = 1) in vec3 form;   // shape, angle, and the shape's own detail
layout(location = 2) in vec4 paint;  // blue, green, red, alpha
layout(location = 3) in vec4 region; // corners in the atlas, in texels
uniform vec2 halfScreen;
uniform float atlasSize;
out vec2 at;
out vec2 texel;
flat out vec4 shape;
flat out vec4 color;
flat out float phase;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
  // Shapes get a pixel more, for their soft edge. Pictures bring their own.
  at = corner * (box.zw + (int(form.x) < ${Shape.picture} ? 1. : 0.));
  texel = mix(region.xy, region.zw, corner * .5 + .5) / atlasSize;
  shape = vec4(box.zw, form.x, form.z);
  color = vec4(paint.bgr, 1.) * paint.a;
  // A jelly's angle turns its ripple, while its light stays put.
  phase = form.y;
  float angle = int(form.x) == ${Shape.jelly} ? 0. : form.y;
  float c = cos(angle), s = sin(angle);
  gl_Position = vec4((box.xy + mat2(c, s, -s, c) * at) / halfScreen * vec2(1., -1.), 0., 1.);
}`;

export const SHAPE_FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 at;
in vec2 texel;
flat in vec4 shape;
flat in vec4 color;
flat in float phase;
out vec4 pixel;
float cover(float depth) { return clamp(depth + .5, 0., 1.); }
vec4 body(float depth, float rim) {
  float light = 1.04 - .1 * (at.x * .5 + at.y) / shape.x;
  float shade = rim > 0. ? mix(.76, light, cover(depth - rim)) : 1.;
  return vec4(color.rgb * shade, color.a) * cover(depth);
}
void main() {
  int kind = int(shape.z);
  float radius = shape.x, detail = shape.w, depth = radius - length(at);
  if (kind == ${Shape.circle}) {
    pixel = body(depth, detail);
  } else if (kind == ${Shape.jelly}) {
    if (depth > -1. && depth < 2. * detail + 1.) {
      float around = atan(at.y, at.x + 1e-6);
      depth -= min(detail, radius * .045) * (2. + sin(7. * around + phase) + sin(11. * around - 2. * phase)) / 20.;
    }
    pixel = body(depth, detail);
  } else if (kind == ${Shape.ring}) {
    pixel = color * (cover(depth) - cover(depth - detail));
  } else if (kind == ${Shape.glow}) {
    float heat = max(depth / radius, 0.);
    pixel = color * heat * heat * vec4(1., 1., 1., .35);
  } else if (kind == ${Shape.spikes}) {
    float tooth = abs(fract(atan(at.y, at.x + 1e-6) * detail / 6.2831853) * 2. - 1.);
    pixel = body((depth - tooth * radius * 3. / detail) * .72, radius * .06);
  } else if (kind == ${Shape.rect}) {
    vec2 past = abs(at) - shape.xy + detail;
    pixel = color * cover(detail - length(max(past, 0.)) - min(max(past.x, past.y), 0.));
  } else {
    pixel = color * textureLod(atlas, texel, 0.) * (kind == ${Shape.picture} ? 1. : cover(depth - .5));
  }
}`;
