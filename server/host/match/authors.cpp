#include "fray/host/match/authors.hpp"

#include <algorithm>

namespace fray::host {
namespace {

constexpr std::int64_t number_of_the_server = 0;
constexpr std::int64_t number_of_the_operator = -1;
constexpr std::int64_t number_of_the_backend = -2;

}  // namespace

const Player& the_operator() {
  static const Player player;
  return player;
}

const Player& the_backend() {
  static const Player player;
  return player;
}

std::optional<std::int64_t> author_number(const MatchMetadata& metadata, const Player* author) {
  if (author == nullptr) return number_of_the_server;
  if (author == &the_operator()) return number_of_the_operator;
  if (author == &the_backend()) return number_of_the_backend;
  const auto found = std::ranges::find(metadata.authors, author->id, &Player::id);
  if (found == metadata.authors.end()) return {};
  return 1 + (found - metadata.authors.begin());
}

Author author_of(const store::Step& step, const MatchMetadata& metadata) {
  if (step.author == number_of_the_operator) return {"operator"};
  if (step.author == number_of_the_backend) return {"backend"};
  if (step.author != number_of_the_server) {
    const bool is_named = step.author > 0 && step.author <= std::ssize(metadata.authors);
    return {"player", is_named ? &metadata.authors[step.author - 1] : nullptr};
  }
  // Quicker than reading the input, and a name in it could not hold these quotes unescaped.
  const bool is_a_command = step.input.starts_with(R"({"type":"command")");
  return {is_a_command && step.input.find(R"("bot":true)") != std::string::npos ? "bot" : "server"};
}

}  // namespace fray::host
