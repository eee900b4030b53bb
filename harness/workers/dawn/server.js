// Runs WGSL on Dawn. Each line of standard input is a job, and gets one reply on standard output.
// Where DAWN_BACKEND is `null`, Dawn has every feature and no device, and only says what is valid.

import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

/**
 * @typedef {{ group: number, binding: number }} Place
 * @typedef {Place & { kind: "buffer", hex: string }} BufferInput
 * @typedef {Place & { kind: "sampler", descriptor: GPUSamplerDescriptor }} SamplerInput
 * @typedef {Place & { kind: "texture", hex: string, format: GPUTextureFormat, storage: boolean,
 *   view: GPUTextureViewDimension, levels: [number, number, number][] }} TextureInput
 * @typedef {{ code: string, entryPoint?: string, workgroups: [number, number, number],
 *   constants: Record<string, number>, inputs: (BufferInput | SamplerInput | TextureInput)[] }} Job
 * @typedef {{ resource: GPUBindingResource, read?: () => Promise<Buffer>, destroy?: () => void }} Bound
 */

Object.assign(globalThis, globals);
const backend = process.env.DAWN_BACKEND ?? "vulkan";
const gpu = create([`backend=${backend}`, "enable-dawn-features=allow_unsafe_apis"]);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error("Dawn finds no Vulkan adapter");
const { maxStorageBuffersPerShaderStage, maxStorageTexturesPerShaderStage } = adapter.limits;
const device = await adapter.requestDevice({
  requiredFeatures: /** @type {GPUFeatureName[]} */ ([...adapter.features]),
  requiredLimits: { maxStorageBuffersPerShaderStage, maxStorageTexturesPerShaderStage },
});

/** The bytes that `copy` puts into a buffer.
 * @param {number} size
 * @param {(encoder: GPUCommandEncoder, to: GPUBuffer) => void} copy */
async function download(size, copy) {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  copy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = Buffer.from(buffer.getMappedRange().slice(0));
  buffer.destroy();
  return bytes;
}

/** @param {BufferInput} input @returns {Bound} */
function bindBuffer(input) {
  const bytes = Buffer.from(input.hex, "hex");
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: bytes.length, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, new Uint8Array(bytes));
  return {
    resource: { buffer },
    read: () => download(bytes.length, (encoder, to) => encoder.copyBufferToBuffer(buffer, 0, to, 0, bytes.length)),
    destroy: () => buffer.destroy(),
  };
}

/** @param {TextureInput} input @returns {Bound} */
function bindTexture({ hex, format, storage, view, levels }) {
  const bytes = Buffer.from(hex, "hex");
  const texelSize = bytes.length / levels.reduce((texels, [x, y, z]) => texels + x * y * z, 0);
  const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const texture = device.createTexture({
    format,
    size: levels[0],
    mipLevelCount: levels.length,
    dimension: view === "1d" || view === "3d" ? view : "2d",
    usage: (storage ? STORAGE_BINDING : TEXTURE_BINDING) | COPY_SRC | COPY_DST,
  });
  let offset = 0;
  for (const [mipLevel, [x, y, z]] of levels.entries()) {
    const layout = { offset, bytesPerRow: x * texelSize, rowsPerImage: y };
    device.queue.writeTexture({ texture, mipLevel }, new Uint8Array(bytes), layout, [x, y, z]);
    offset += x * y * z * texelSize;
  }
  const read = async () => {
    const [x, y, z] = levels[0];
    const bytesPerRow = Math.ceil((x * texelSize) / 256) * 256;
    const padded = await download(bytesPerRow * y * z, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: y }, [x, y, z]),
    );
    const row = (/** @type {number} */ at) => padded.subarray(at * bytesPerRow).subarray(0, x * texelSize);
    return Buffer.concat(Array.from({ length: y * z }, (_, at) => row(at)));
  };
  return {
    resource: texture.createView({ dimension: view }),
    read: storage ? read : undefined,
    destroy: () => texture.destroy(),
  };
}

/** @param {Job["inputs"][number]} input @returns {Bound} */
function bind(input) {
  if (input.kind === "sampler") return { resource: device.createSampler(input.descriptor) };
  return input.kind === "buffer" ? bindBuffer(input) : bindTexture(input);
}

/** @param {Job} job @param {(Place & Bound)[]} bound */
function dispatch({ code, entryPoint, constants, workgroups }, bound) {
  const module = device.createShaderModule({ code });
  if (!entryPoint) return;
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module, entryPoint, constants } });
  if (backend === "null") return;
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  for (const group of new Set(bound.map((it) => it.group))) {
    const entries = bound.filter((it) => it.group === group).map(({ binding, resource }) => ({ binding, resource }));
    pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
  }
  pass.dispatchWorkgroups(...workgroups);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

/** @param {Job} job */
async function run(job) {
  /** @type {(Place & Bound)[]} */
  const bound = [];
  /** @type {string | undefined} */
  let thrown;
  device.pushErrorScope("internal");
  device.pushErrorScope("validation");
  try {
    for (const input of job.inputs) bound.push({ group: input.group, binding: input.binding, ...bind(input) });
    dispatch(job, bound);
  } catch (error) {
    thrown = String(error);
  }
  const errors = [await device.popErrorScope(), await device.popErrorScope()];
  const refused = errors.find((error) => error)?.message ?? thrown;
  const outputs = [];
  for (const { group, binding, read, destroy } of bound) {
    if (read && !refused) outputs.push([{ group, binding }, (await read()).toString("hex")]);
    destroy?.();
  }
  return refused ? { refused } : { outputs };
}

/** Drivers print to standard output too, so a reply has a line and a mark of its own.
 * @param {unknown} value */
function reply(value) {
  console.log(`\nreply ${JSON.stringify(value)}`);
}

reply(adapter.info.device);
for await (const line of createInterface({ input: process.stdin })) {
  reply(await run(JSON.parse(line)));
}
// Dawn keeps the process alive for as long as `gpu` is referred to.
void gpu;
process.exit(0);
