// Prints a table of EdDSA-Poseidon signatures on Baby Jubjub, each with the verdict of circomlibjs.
// Keys and signatures are in its packed form. A message is a field element: 32 bytes, little-endian.
// The output is the same on every run.
import { createHash } from "node:crypto";
import { buildEddsa } from "circomlibjs";

const eddsa = await buildEddsa();
const { babyJub: curve, F } = eddsa;
const TOP_BIT = 1n << 255n;

const toBytes = (n) => Buffer.from(n.toString(16).padStart(64, "0"), "hex").reverse();
const toNumber = (bytes) => BigInt("0x" + Buffer.from(bytes).reverse().toString("hex"));
const random = (label) => createHash("sha256").update(label).digest();
const pack = (point) => toNumber(curve.packPoint(point));
const multiple = (k) => curve.mulPointEscalar(curve.Base8, k);

function print(kind, { key, r, s, message }) {
  const signature = () => Buffer.concat([toBytes(r), toBytes(s)]);
  const point = curve.unpackPoint(toBytes(key));
  const valid = eddsa.verifyPoseidon(F.e(message), eddsa.unpackSignature(signature()), point);
  const [pk, sig, msg] = [toBytes(key), signature(), toBytes(message)].map((bytes) => bytes.toString("hex"));
  console.log([kind, pk, sig, msg, "-", Number(valid), Number(point !== null)].join("\t"));
}

function sign(secret, message) {
  const { R8, S } = eddsa.signPoseidon(secret, F.e(message));
  return { key: pack(eddsa.prv2pub(secret)), r: pack(R8), s: S, message };
}

// A signature with known logarithms, whose points may be shifted by points of small order.
function craft(secret, keyShift, nonce, rShift) {
  const message = 7n;
  const [key, r] = [curve.addPoint(multiple(secret), keyShift), curve.addPoint(multiple(nonce), rShift)];
  const h = F.toObject(eddsa.poseidon([...r, ...key, F.e(message)]));
  return { key: pack(key), r: pack(r), s: (nonce + 8n * h * secret) % curve.subOrder, message };
}

console.log("kind\tpk\tsig\tmsg\tctx\texpect\tkey_decodes");
const messages = [0n, curve.p - 1n];
while (messages.length < 40) messages.push(toNumber(random(`message ${messages.length}`)) % curve.p);
const honest = messages.map((message, i) => sign(random(`key ${i}`), message));
honest.forEach((signed) => print("valid", signed));

honest.slice(2, 6).forEach((signed, i) => {
  for (const part of ["key", "r", "s", "message"]) {
    print(`bitflip/${part}`, { ...signed, [part]: signed[part] ^ (1n << BigInt(61 * i)) });
  }
  for (const part of ["key", "r"]) {
    print(`negated/${part}`, { ...signed, [part]: signed[part] ^ TOP_BIT });
    print(`plus_p/${part}`, { ...signed, [part]: signed[part] + curve.p });
  }
  print("s/plus_order", { ...signed, s: signed.s + curve.subOrder });
});

const neutral = multiple(0n);
for (let k = 0n; k < 8n; k++) {
  const small = curve.mulPointEscalar(curve.Generator, k * curve.subOrder);
  print(`mixed_key/${k}`, craft(11n, small, 12n, neutral));
  print(`mixed_r/${k}`, craft(11n, neutral, 12n, small));
  print(`small_key/${k}`, craft(0n, small, 12n, neutral));
  print(`small_r/${k}`, craft(11n, neutral, 0n, small));
}
