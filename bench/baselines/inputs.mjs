// Prints the catalogue and the keystrokes that the baselines use, so that Roshid is measured on the same ones.
import { keystrokes, products } from "./data.mjs";

const catalogue = products(100_000);
console.log(JSON.stringify({ products: catalogue, keystrokes: keystrokes(catalogue.map((p) => p.name)) }));
