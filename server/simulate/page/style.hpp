#pragma once

#include <string_view>

namespace fray::simulate {

// Blue and orange stay apart for the colour-blind, and every colour comes with its number.
inline constexpr std::string_view page_style = R"css(
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2128; --soft: #59636e; --rule: #d5dae0; --card: #f4f6f8;
  --wall: #c3cad2; --water: #dde7f0; --blue: 31, 111, 208; --orange: 214, 96, 14; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #12161b; --ink: #e6eaef; --soft: #9aa5b1; --rule: #333c46; --card: #1b2129;
    --wall: #3d4752; --water: #1f3040; --blue: 84, 160, 255; --orange: 255, 146, 66; }
}
body { max-width: 62rem; margin: 0 auto; padding: 1rem 1rem 3rem; background: var(--paper); color: var(--ink);
  font: 16px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: .5rem 0 .2rem; font-size: 1.6rem; }
h2 { margin: 2rem 0 0; font-size: 1.15rem; }
p { margin: .3rem 0 .8rem; }
.note, small { color: var(--soft); font-size: .875rem; }
.verdict { padding: .6rem .8rem; border-left: 4px solid var(--rule); background: var(--card); }
.verdict.large { border-color: rgb(var(--orange)); }
details { border-top: 1px solid var(--rule); }
details[open] { padding-bottom: 2rem; }
summary { padding: .7rem 0; font-weight: 600; cursor: pointer; }
figure { margin: 0; min-width: 0; }
figcaption { margin-bottom: .3rem; font-weight: 600; font-size: .9rem; }
figcaption small { display: block; font-weight: 400; }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: 1.2rem; }
.maps .gallery { grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); }
svg { display: block; width: 100%; }
svg text { fill: var(--soft); font-size: 12px; }
.bars { display: grid; grid-template-columns: fit-content(40%) 1fr auto; gap: .3rem .8rem; align-items: center; }
.bars > :nth-child(3n) { text-align: right; white-space: nowrap; }
.bars b + small:last-child { display: inline-block; min-width: 8.6em; }
.bars svg { height: 18px; overflow: visible; }
@media (max-width: 36rem) {
  .bars { grid-template-columns: 1fr auto; grid-auto-flow: dense; row-gap: 0; }
  .bars svg { grid-column: 1 / -1; margin-bottom: .6rem; }
}
.track, .ground { fill: var(--card); }
.rule { stroke: var(--rule); }
.middle { stroke: var(--soft); stroke-dasharray: 3 3; }
.blue { fill: rgb(var(--blue)); color: rgb(var(--blue)); }
.orange { fill: rgb(var(--orange)); color: rgb(var(--orange)); }
.plain { fill: var(--soft); }
.faint { opacity: .3; }
.curve { fill: none; stroke: rgb(var(--blue)); stroke-width: 2; }
.wall { fill: var(--wall); }
.water { fill: var(--water); }
.map { max-height: 30rem; shape-rendering: crispEdges; }
.wide { overflow-x: auto; }
table { border-spacing: 2px; font-size: .9rem; }
th { padding: .3rem; font-weight: 600; overflow-wrap: normal; }
th bdi { display: block; max-width: 9rem; overflow-wrap: break-word; }
tbody th { text-align: left; }
td { width: 5.6rem; padding: .45rem 0; border-radius: 4px; background: var(--card); text-align: center; white-space: nowrap; }
td small { display: block; color: inherit; font-size: .75rem; }
@media (max-width: 36rem) {
  table { font-size: .8rem; }
  td { min-width: 2.6rem; }
  thead th { vertical-align: bottom; }
  thead bdi { margin: auto; max-height: 7rem; writing-mode: vertical-rl; text-align: end; }
}
)css";

}  // namespace fray::simulate
