#include "fray/content/scripts.hpp"

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/script/library.hpp"
#include "fray/support/text.hpp"

namespace fray::content {

bool read_scripts(const Node& list, Sources& sources, engine::Pack& pack) {
  std::vector<script::Source> files;
  const bool are_readable = list.passes([&] {
    for (const Node& name : list.items(limits::files)) {
      const auto path = sources.locate(name);
      if (path && !path->ends_with(".lua")) {
        name.fail(R"(a script's file name ends in ".lua")");
      } else if (const std::string* text = path ? sources.text(name, *path) : nullptr) {
        files.push_back({*path, *text});
      }
    }
  });
  if (!are_readable) return false;
  std::vector<script::Fault> faults;
  // A pinned pack was within the limit once, perhaps under a Lua that counts less.
  const int budget = engine::limits::script_work * (sources.is_pinned() ? engine::limits::replay_tolerance : 1);
  if (!files.empty()) pack.scripts = script::load_scripts(files, pack.ruleset, budget, faults);
  for (const auto& [path, message] : faults) {
    // Lua's messages begin with the file and the line.
    std::string_view rest = message;
    if (rest.starts_with(path + ':')) rest.remove_prefix(path.size() + 1);
    const std::size_t digits = rest.find_first_not_of("0123456789");
    const std::string line = digits > 0 ? fmt::format("line {}", rest.substr(0, digits)) : "";
    rest.remove_prefix(std::min(rest.find_first_not_of(": ", digits), rest.size()));
    sources.problems().add({sources.label(path), line, printable(rest)});
  }
  return faults.empty();
}

}  // namespace fray::content
