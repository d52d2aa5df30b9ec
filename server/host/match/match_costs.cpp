#include "fray/host/match/match_costs.hpp"

namespace fray::host {
namespace {

constexpr std::chrono::seconds measure_interval{1};
// What the host keeps beside a record, and a store beside the texts of a match, of a step and of another row.
constexpr std::size_t bookkeeping_bytes = 2048;
constexpr std::size_t stored_match_bytes = 1024;
constexpr std::size_t stored_step_bytes = 40;
constexpr std::size_t stored_row_bytes = 64;

std::size_t growth(std::size_t& largest, const std::optional<std::string>& text) {
  const std::size_t before = largest;
  if (text) largest = std::max(largest, text->size());
  return largest - before;
}

}  // namespace

void MatchCosts::follow(const MatchRecord& record, const Audience& audience, Time now) {
  const engine::World& world = record.world();
  const std::size_t count = world.entities.size() + world.arriving.size() + world.step.events.size();
  if (now < next_measure_ && count < next_count_) return;
  next_measure_ = now + measure_interval;
  next_count_ = count + (count / 4) + 64;
  is_a_backends_ = record.metadata().terms.by_backend();
  record_bytes_ = record.bytes() + bookkeeping_bytes;
  charge_memory();
  follow(audience);
}

void MatchCosts::follow(const Audience& audience) {
  if (is_a_backends_) return;
  const auto burden = [](const Peer* peer) {
    return std::pair(!peer->account().has_memory(Need::something_new), peer->share()->ranks().of_address);
  };
  const std::vector<const Peer*> payers = audience.players_or_first_spectator();
  if (!payers.empty()) charge_to(std::ranges::min(payers, {}, burden)->share()->account());
}

void MatchCosts::charge_to(const AccountPointer& payer) {
  if (payer == share_->account()) return;
  share_ = std::make_shared<Share>(payer, *share_);
  memory_.move_to(payer);
}

void MatchCosts::set_recording_bytes(std::size_t bytes) {
  recording_bytes_ = bytes;
  charge_memory();
}

void MatchCosts::set_bots_bytes(std::size_t bytes) {
  if (std::exchange(bots_bytes_, bytes) != bytes) charge_memory();
}

void MatchCosts::forget_record() {
  record_bytes_ = bots_bytes_ = next_count_ = 0;
  charge_memory();
}

void MatchCosts::add_stored(const store::Entry& entry, Account& writer, Time now) {
  std::size_t bytes =
      growth(largest_checkpoint_bytes_, entry.checkpoint) + growth(largest_metadata_bytes_, entry.roster);
  if (entry.creation) bytes += entry.creation->origin.size() + stored_match_bytes;
  if (entry.result) bytes += entry.result->size();
  for (const store::Step& step : entry.steps) bytes += step.input.size() + stored_step_bytes;
  for (const store::Mark& mark : entry.marks) bytes += mark.name.size() + mark.text.size() + stored_row_bytes;
  for (const store::Turn& turn : entry.turns) bytes += turn.text.size() + stored_row_bytes;
  for (const auto& line : entry.chat) bytes += line.second.size();
  writer.add_stored(static_cast<std::int64_t>(bytes), now);
}

bool MatchCosts::may_grow() const {
  return record_bytes_ + bots_bytes_ <= limits::small_match_bytes || memory_.fits(Need::going_on);
}

}  // namespace fray::host
