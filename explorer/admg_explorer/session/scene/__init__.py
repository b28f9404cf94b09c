"""Everything that the browser draws, as data. `assets/js/scene.d.ts` has its shape."""
