// Reads a typed answer, step for step as arithmetic.py does. A refusal is thrown as the name of a reply.
const NUMBER = /^(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/;
const TOKEN = /(?=\.?\d)\d*(\.\d*)?(e[+-]?\d+)?|log(10|2)(?=\()|sqrt|cbrt|exp|ln|log|\S/g;
const FUNCTIONS = ["sqrt", "cbrt", "exp", "ln", "log", "log10", "log2"];
const SPELLINGS = { "−": "-", "×": "*", "·": "*", "÷": "/", "**": "^", "²": "^2", "³": "^3", "√": "sqrt", "∛": "cbrt" };

const refuse = (reply) => { throw reply; };
const finite = (value) => (isFinite(value) ? value : refuse("no_value"));

const respell = (text) => {
  text = text.toLowerCase().replace(/^[=≈£$€\s]+/, "").trim();
  for (const spelling in SPELLINGS) text = text.replaceAll(spelling, SPELLINGS[spelling]);
  if (/^-?[1-9]\d{0,2}(,\d{3})+\.\d+$/.test(text)) return text.replaceAll(",", "");
  if (/(^|\D)[1-9]\d{0,2},\d{3}(?!\d)|[.,]\d+,|,\d+\./.test(text)) refuse("comma");
  return text.replace(/(\d),(\d)/g, "$1.$2").replace(/^(-?)(\d+) +(\d+\/\d+)$/, "$1($2+$3)");
};

const evaluate = (text) => {
  const tokens = text.match(TOKEN) ?? [];
  const next = (...wanted) => wanted.includes(tokens[0]);
  const take = (...wanted) => next(...wanted) && tokens.shift();
  const sign = () => (take("+", "-") == "+" ? 1 : -1);
  const sum = () => {
    let value = product();
    while (next("+", "-")) value += sign() * product();
    return finite(value);
  };
  const product = () => {
    for (let value = signed(); ; ) {
      if (take("/")) value = finite(value / signed());
      else if (take("*") || next("(", ...FUNCTIONS)) value = finite(value * signed());
      else return value;
    }
  };
  const signed = () => {
    if (next("+", "-")) return sign() * signed();
    const base = atom();
    return take("^") ? finite(base ** signed()) : base;
  };
  const atom = () => {
    const name = take(...FUNCTIONS);
    if (name) return finite((Math[name] ?? Math.log)(next("(") ? atom() : signed()));
    if (take("e")) return Math.E;
    if (NUMBER.test(tokens[0])) return finite(+tokens.shift());
    const value = take("(") ? sum() : refuse("unreadable");
    return take(")") ? value : refuse("unreadable");
  };
  if (text.split("(").length > 41) refuse("too_long");
  const value = sum();
  return tokens.length ? refuse("unreadable") : value;
};

const readAnswer = (text) => {
  text = text.length > 200 ? refuse("too_long") : respell(text);
  const value = evaluate(text), decimal = NUMBER.exec(text.replace(/^[-+ ]+/, ""));
  if (!decimal || !value) return [value, 0, 0];
  const [, whole, part, exponent = 0] = decimal, digits = (whole + (part ?? "")).replace(/^0+/, "");
  const counted = (part == null ? digits.replace(/(?<=...)0+$/, "") : digits).length;
  return [value, +`1e${exponent - (part ?? "").length + digits.length - counted}`, counted];
};
