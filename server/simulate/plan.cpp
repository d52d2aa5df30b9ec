#include "fray/simulate/plan.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/content/document.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/setup.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {

std::shared_ptr<const engine::Scenario> Plan::rules() const {
  const engine::Scenario* found = find_named(pack->rules->scenarios, scenario);
  if (found == nullptr) {
    std::vector<std::string_view> names;
    for (const auto& [name, other] : pack->rules->scenarios) names.push_back(name);
    throw std::invalid_argument(unknown_name("scenario", scenario, names));
  }
  try {
    if (setup.empty()) return {pack->rules, found};
    return content::apply_setup(*pack->rules, *found, setup);
  } catch (const content::InvalidPack& invalid) {
    throw std::invalid_argument(invalid.what());
  }
}

std::vector<bots::Kind> Plan::bots_by_seat() const {
  if (bots.size() > 1) return bots;
  const std::shared_ptr<const engine::Scenario> played = rules();
  std::vector<bots::Kind> all(seats.value_or(played->seats), bots.empty() ? bots::usual_kind(*played) : bots[0]);
  return all;
}

replay::Origin Plan::origin_of(int match) const {
  return {.pack = pack, .scenario = scenario, .seed = seed_of(match), .seeded = true, .changes = setup};
}

void Plan::check() const {
  const std::shared_ptr<const engine::Scenario> kept = rules();
  const engine::Scenario& played = *kept;
  if (!is_utf8(seed)) throw std::invalid_argument("the seed is not UTF-8");
  const int taken = seats.value_or(played.seats);
  if (taken < played.min_seats || taken > played.seats) {
    throw std::invalid_argument(fmt::format("{} starts with {} to {} seats taken, not {}", quote(scenario),
                                            played.min_seats, played.seats, taken));
  }
  if (bots.size() > 1 && std::ssize(bots) != taken) {
    throw std::invalid_argument(
        fmt::format("{} bots are named; name one for all seats, or one for each of the {} taken", bots.size(), taken));
  }
  if (!classes.empty() && played.classes.empty())
    throw std::invalid_argument(fmt::format("{} offers no classes", quote(scenario)));
  if (std::ssize(classes) > taken) {
    throw std::invalid_argument(
        fmt::format("more classes are named ({}) than seats are taken ({})", classes.size(), taken));
  }
  std::vector<std::string_view> offered;
  offered.reserve(played.classes.size());
  for (const engine::ActorKind* kind : played.classes) offered.push_back(kind->name);
  for (const std::string& name : classes) {
    if (std::ranges::count(offered, name) == 0) throw std::invalid_argument(unknown_name("class", name, offered));
  }
}

std::string Plan::seed_of(int match) const { return fmt::format("{}-{}", seed, match); }

bots::Kind bot_named(std::string_view name) {
  if (const std::optional<bots::Kind> kind = bots::kind_named(name)) return *kind;
  throw std::invalid_argument(unknown_name("bot", name, names_of(bots::Kind{})));
}

std::string read_setup(const std::string& typed) {
  const std::size_t first = typed.find_first_not_of(" \t\r\n");
  const bool is_json = first != std::string::npos && typed[first] == '{';
  const std::string bytes = is_json ? typed : read_file(typed, content::limits::setup_bytes + 1);
  if (bytes.size() > content::limits::setup_bytes)
    throw std::invalid_argument(fmt::format("a setup may hold {} MiB", content::limits::setup_bytes >> 20));
  const std::string file = is_json ? "setup" : typed;
  const std::string_view text = without_byte_order_mark(bytes);
  try {
    content::Problems problems;
    const auto document = check_encoding(file, text, problems) ? parse_document(file, text, problems) : nullptr;
    problems.throw_if_any();
    // Without comments, as a server keeps it.
    return document->dump();
  } catch (const content::InvalidPack& invalid) {
    throw std::invalid_argument(invalid.what());
  }
}

}  // namespace fray::simulate
