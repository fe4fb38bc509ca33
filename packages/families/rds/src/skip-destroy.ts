export const skipDestroy = { steers: "leaves the group in AWS when its object is deleted" };

export const keepIfSkipDestroy = ({ spec }: { spec: { skipDestroy?: boolean } }): "keep" | Record<string, never> =>
  spec.skipDestroy === true ? "keep" : {};
