from .page.explorer import Explorer as Explorer
