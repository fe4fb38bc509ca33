/** Most targets are registered by other services, so `orphans` reports none. */
export const traceless = ["LBTargetGroupAttachment"];
