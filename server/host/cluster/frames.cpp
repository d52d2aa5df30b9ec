#include "fray/host/cluster/frames.hpp"

#include <algorithm>

namespace fray::host::cluster {
namespace {

constexpr std::size_t length_bytes = 4;
constexpr std::size_t number_bytes = 8;
constexpr std::int64_t no_seat = -1;

void append_number(std::string& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t nth = 0; nth < size; ++nth) bytes += static_cast<char>(value >> (8 * nth));
}

std::string_view take_bytes(std::string_view& rest, std::size_t size) {
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(taken.size());
  return taken;
}

std::uint64_t take_number(std::string_view& rest, std::size_t size) {
  std::uint64_t value = 0;
  for (int shift = 0; const unsigned char byte : take_bytes(rest, size)) {
    value |= std::uint64_t{byte} << shift;
    shift += 8;
  }
  return value;
}

void write_place(FieldWriter& out, const Following& place) {
  out.text(place.match).number(place.seat ? number_of(*place.seat) : no_seat).number(place.arrival);
}

Following read_place(FieldReader& in) {
  Following place{in.text()};
  if (const std::int64_t seat = in.number(); seat != no_seat) place.seat = static_cast<engine::Seat>(seat);
  place.arrival = in.number();
  return place;
}

}  // namespace

void append_frame(std::string& bytes, const Frame& frame) {
  append_number(bytes, 1 + number_bytes + frame.body.size(), length_bytes);
  append_number(bytes, static_cast<std::uint8_t>(frame.signal), 1);
  append_number(bytes, frame.channel, number_bytes);
  bytes += frame.body;
}

std::size_t frame_size(std::string_view bytes) { return length_bytes + take_number(bytes, length_bytes); }

Frame read_frame(std::string_view whole) {
  take_bytes(whole, length_bytes);
  const auto signal = static_cast<Signal>(take_number(whole, 1));
  const auto channel = static_cast<std::int64_t>(take_number(whole, number_bytes));
  return {signal, channel, whole};
}

FieldWriter& FieldWriter::number(std::int64_t value) {
  append_number(body_, value, number_bytes);
  return *this;
}

FieldWriter& FieldWriter::text(std::string_view value) {
  append_number(body_, value.size(), length_bytes);
  body_ += value;
  return *this;
}

std::int64_t FieldReader::number() { return static_cast<std::int64_t>(take_number(rest_, number_bytes)); }

std::string FieldReader::text() {
  const std::size_t size = take_number(rest_, length_bytes);
  return std::string(take_bytes(rest_, size));
}

void write(FieldWriter& out, const Sender& sender) {
  out.text(sender.player.id).text(sender.player.name).text(sender.player.subject).text(sender.address);
  out.number(sender.wants_presence ? 1 : 0);
}

Sender read_sender(FieldReader& in) { return {{in.text(), in.text(), in.text()}, in.text(), in.number() != 0}; }

void write(FieldWriter& out, const Errand& errand) {
  write_place(out.number(static_cast<std::int64_t>(errand.kind)).text(errand.id).text(errand.text), errand.place);
}

Errand read_errand(FieldReader& in) {
  return {static_cast<Errand::Kind>(in.number()), in.text(), in.text(), read_place(in)};
}

void write(FieldWriter& out, const Answer& answer) {
  write_place(out.text(answer.lines).number(static_cast<std::int64_t>(answer.then)), answer.place);
  out.text(answer.refusal ? answer.refusal->code() : "").text(answer.refusal ? answer.refusal->what() : "");
  write(out, answer.detour.get());
}

Answer read_answer(FieldReader& in) {
  Answer answer{in.text(), static_cast<Answer::Then>(in.number()), read_place(in)};
  const std::string code = in.text();
  const std::string message = in.text();
  if (!code.empty()) answer.refusal.emplace(code, message);
  answer.detour = read_detour(in);
  return answer;
}

void write(FieldWriter& out, const Detour* detour) {
  out.number(detour != nullptr ? 1 : 0);
  if (detour == nullptr) return;
  out.number(detour->is_guess ? 0 : detour->node.id).text(detour->node.address).number(detour->instead ? 1 : 0);
  if (detour->instead) write(out, *detour->instead);
}

std::shared_ptr<const Detour> read_detour(FieldReader& in) {
  if (in.number() == 0) return nullptr;
  Detour detour{{in.number(), in.text()}};
  if (in.number() != 0) detour.instead = read_errand(in);
  return std::make_shared<const Detour>(std::move(detour));
}

}  // namespace fray::host::cluster
