#pragma once

#include <memory>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "fray/content/pack.hpp"
#include "fray/engine/battle.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::replay {

// All that a match starts from. With its inputs, this is the whole match.
struct Origin {
  std::shared_ptr<const content::Pack> pack;
  std::string scenario;
  std::string seed;
  // Its creator chose the seed, and so could foresee the dice.
  bool seeded = false;

  // A setup's JSON, or empty.
  std::string changes;
  // Those under which it began.
  int rules_version = engine::rules_version;

  // Throws if the pack has no such scenario, and content::InvalidPack if the changes do not fit it.
  engine::Setup setup() const;
};

// The fields of an origin other than its pack, as stores and recordings keep them.
void write_origin_fields(JsonWriter& out, const Origin& origin);
Origin read_origin(const nlohmann::json& fields, std::shared_ptr<const content::Pack> pack);

// Throws NewerVersion unless this program has the rules that those fields name.
void check_rules_version(const nlohmann::json& fields);

class NewerVersion : public std::runtime_error {
 public:
  NewerVersion(std::string_view what, std::int64_t found, int known);
};

}  // namespace fray::replay
