# Runs DarkFO's own converters (Python 2) on a lower-case tree: DARKFO DATA OUT. What they fail on is left out.
import glob, json, os, sys

sys.dont_write_bytecode = True
darkfo, data, out = sys.argv[1:]
sys.path.insert(0, darkfo)
import exportImagesPar, exportPRO, fomap

sys.stdout = open(os.devnull, "w")
for folder in ["maps", "proto", "art"]:
    os.makedirs(os.path.join(out, folder))

exportPRO.extractPROs(os.path.join(data, "proto"), os.path.join(out, "proto"))

images = {}
tasks = [(exportImagesPar.convertFRX, task) for task in exportImagesPar.getFRXTasks(None, data, out, False)]
tasks += [(exportImagesPar.convertFRM, task) for task in exportImagesPar.getFRMTasks(None, data, out, False)]
for convert, (name, files, png, palette, _) in tasks:
    try:
        # It takes a split set in the order of the folder's listing.
        images.update([convert((name, sorted(files) if isinstance(files, list) else files, png, palette, False))])
    except Exception:
        pass
json.dump(images, open(os.path.join(out, "art", "imageMap.json"), "w"))

for path in glob.glob(os.path.join(data, "maps", "*.map")):
    target = os.path.join(out, "maps", os.path.basename(path)[:-4] + ".json")
    try:
        fomap.exportMap(data, path, target)
    except Exception:
        if os.path.exists(target):
            os.remove(target)
