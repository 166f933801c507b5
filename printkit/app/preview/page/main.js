import { ask } from "./core/api.js";
import { html, render } from "./core/html.js";
import { followNews } from "./core/news.js";
import { update, whenUpdated } from "./core/store.js";
import { App } from "./views/app.js";

whenUpdated(() => render(html`<${App} />`, document.body));
followNews();
ask("/catalogue").then((catalogue) => {
  for (const name of catalogue.fonts) document.fonts.add(new FontFace(`printkit-${name}`, `url(/font/${name})`));
  update({ catalogue });
});
addEventListener("resize", () => update({ isNarrow: innerWidth < 900 }));
