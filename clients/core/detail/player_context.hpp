#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fray/client/match.hpp"
#include "fray/protocol/phrases/context.hpp"

namespace fray::client::detail {

// What a player or a spectator knows of an event. It has every function of the phrase table.
class PlayerContext final : public protocol::phrases::Context {
 public:
  // `match` is as it stood before the event. Both must outlive this.
  PlayerContext(const Match& match, const protocol::Event& event) : match_(match), event_(event) {}

  nlohmann::json field(std::string_view name) const override;
  std::optional<nlohmann::json> call(std::string_view function, const nlohmann::json& value) const override;

 private:
  std::optional<nlohmann::json> of_match(std::string_view function) const;
  std::optional<nlohmann::json> of_seat(std::string_view function, int seat) const;
  // `entity` is null for one that the viewer does not know.
  std::optional<nlohmann::json> words_for(std::string_view function, const protocol::Entity* entity) const;
  std::optional<nlohmann::json> fact_about(std::string_view function, const protocol::Entity* entity) const;
  const protocol::Entity* entity_for(const nlohmann::json& value) const;
  std::string choice_of(const protocol::Entity& entity) const;

  const Match& match_;
  const protocol::Event& event_;
};

}  // namespace fray::client::detail
