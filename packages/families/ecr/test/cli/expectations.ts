export const traceless = ["PullThroughCacheRule", "RepositoryCreationTemplate"];
