globalThis.timestepLabGallery = {"format":"timestep-lab-gallery","version":1,"title":"","cards":[]};
