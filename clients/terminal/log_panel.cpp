#include <utility>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {

void draw_log(Area area, const Log& log) {
  Area inside = area.framed("Messages");
  std::deque<std::pair<std::wstring, Style>> rows;
  for (auto sentence = log.rbegin(); sentence != log.rend() && std::ssize(rows) < inside.height(); ++sentence) {
    auto wrapped = wrap(sentence->text, inside.width());
    for (; !wrapped.empty(); wrapped.pop_back()) rows.emplace_front(wrapped.back(), style::of(sentence->tone));
  }
  while (std::ssize(rows) > inside.height()) rows.pop_front();
  for (const auto& [text, look] : rows) inside.cut_top(1).write(text, look);
}

}  // namespace fray::terminal
