#include "fray/replay/format.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "fray/replay/inputs.hpp"
#include "fray/replay/v1/events.hpp"
#include "fray/view/view.hpp"

namespace fray::replay {

void write_step(std::string& line, std::int64_t step, const engine::Input& input, std::span<const std::string> skills,
                const engine::Battle& battle) {
  line.clear();
  JsonWriter out(line);
  out.object([&] {
    out.field("step", step);
    out.field("tick", battle.world().tick);
    if (format_of(battle.world().setup.rules()) == 1) {
      write_input(out.key("input"), input);
      v1::write_events(out.key("events"), battle.world());
    } else {
      write_input(out.key("input"), input, battle.facts(), skills);
      view::write_events(out.key("events"), battle, view::recorder);
    }
    out.field("digest", as_hex(battle.digest()));
  });
}

std::string as_hex(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

void Checksum::add(std::string_view line) { value_ = XXH3_64bits_withSeed(line.data(), line.size(), value_); }

std::string Checksum::closing_line(std::int64_t steps, engine::Phase status) const {
  return fmt::format(R"({}"{}","steps":{},"checksum":"{}"}})", closing_opening, name_of(status), steps, as_hex(value_));
}

}  // namespace fray::replay
