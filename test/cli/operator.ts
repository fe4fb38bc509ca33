export { asYaml, fromYaml, HAWSER, hawser, manifest, run } from "@hawser/testkit/operator";
