import { SHAPE_FRAGMENT, SHAPE_VERTEX } from "./shaders.ts";

/** An instance is 10 words: box (4), shape, angle, detail, paint, region (2). */
const WORDS = 10;
const CAPACITY = 16384;

/** Collects instances in one preallocated buffer, and draws them in order. */
export class Batch {
  readonly floats = new Float32Array(CAPACITY * WORDS);
  readonly words = new Uint32Array(this.floats.buffer);
  private used = 0;
  private halfScreen: WebGLUniformLocation | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Makes everything that lives on the GPU: at the start, and again after a lost context. */
  restore(atlasSize: number): void {
    const { gl } = this;
    const program = link(gl);
    gl.useProgram(program);
    gl.uniform1f(gl.getUniformLocation(program, "atlasSize"), atlasSize);
    this.halfScreen = gl.getUniformLocation(program, "halfScreen");

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const stride = WORDS * 4;
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, stride, 0);
    gl.vertexAttribPointer(1, 3, gl.FLOAT, false, stride, 16);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, 28);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_SHORT, false, stride, 32);
    for (let attribute = 0; attribute < 4; attribute++) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Starts a frame of the given size in device pixels. */
  begin(width: number, height: number): void {
    this.used = 0;
    this.gl.viewport(0, 0, width, height);
    this.gl.uniform2f(this.halfScreen, width / 2, height / 2);
  }

  /** Returns where in floats and words the next instance goes. */
  next(): number {
    if (this.used === this.floats.length) this.flush();
    this.used += WORDS;
    return this.used - WORDS;
  }

  flush(): void {
    if (this.used === 0) return;
    const { gl } = this;
    // New storage each time, so that the driver need not wait for the last draw.
    gl.bufferData(gl.ARRAY_BUFFER, this.floats, gl.STREAM_DRAW, 0, this.used);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.used / WORDS);
    this.used = 0;
  }
}

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  let log = "";
  for (const [type, source] of [
    [gl.VERTEX_SHADER, SHAPE_VERTEX],
    [gl.FRAGMENT_SHADER, SHAPE_FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) return program; // The context was lost again.
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader) ?? "";
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the shaders do not link: ${log}${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
