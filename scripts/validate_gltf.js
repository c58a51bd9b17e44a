// Runs the Khronos glTF validator on .glb files, and fails on any error or warning.
//
//     npm install --prefix FOLDER gltf-validator
//     NODE_PATH=FOLDER/node_modules node scripts/validate_gltf.js assets/demo/models/*.glb

const fs = require("node:fs");
const validator = require("gltf-validator");

const WARNING = 1;

async function main(paths) {
    for (const path of paths) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
        const faults = report.issues.messages.filter((message) => message.severity <= WARNING);
        for (const fault of faults) {
            console.log(`${path}: ${fault.pointer}: ${fault.message}`);
            process.exitCode = 1;
        }
        if (faults.length === 0) {
            console.log(`${path}: valid`);
        }
    }
}

main(process.argv.slice(2));
