export default [{ burst: 100, perSecond: 15 }];
