// Prints what Khronos's validator finds in each file: node validate_glb.js PACKAGE FILE...
const fs = require("fs");
const validator = require(process.argv[2]);

const issuesOf = async (file) => (await validator.validateBytes(new Uint8Array(fs.readFileSync(file)))).issues;
Promise.all(process.argv.slice(3).map(issuesOf)).then((issues) => console.log(JSON.stringify(issues)));
