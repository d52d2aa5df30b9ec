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

void write_following(FieldWriter& out, const Following& following) {
  out.text(following.match).number(following.seat ? number_of(*following.seat) : no_seat).number(following.arrival);
}

Following read_following(FieldReader& in) {
  Following following{in.text()};
  if (const std::int64_t seat = in.number(); seat != no_seat) following.seat = static_cast<engine::Seat>(seat);
  following.arrival = in.number();
  return following;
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

void write(FieldWriter& out, const Sender& sender, const PortableRequest& request) {
  out.text(sender.player.id).text(sender.player.name).text(sender.player.subject).text(sender.address);
  write(out.number(sender.wants_presence ? 1 : 0), request);
  out.number(sender.omissions.legal ? 1 : 0).number(sender.omissions.order ? 1 : 0);
}

SentRequest read_sent_request(FieldReader& in) {
  SentRequest sent{{{in.text(), in.text(), in.text()}, in.text(), in.number() != 0}, read_request(in)};
  sent.sender.omissions = {in.number() != 0, in.number() != 0};
  return sent;
}

void write(FieldWriter& out, const PortableRequest& request) {
  write_following(out.number(static_cast<std::int64_t>(request.kind)).text(request.id).text(request.text),
                  request.following);
}

PortableRequest read_request(FieldReader& in) {
  return {static_cast<PortableRequest::Kind>(in.number()), in.text(), in.text(), read_following(in)};
}

void write(FieldWriter& out, const Answer& answer) {
  write_following(out.text(answer.lines).number(static_cast<std::int64_t>(answer.then)), answer.following);
  out.text(answer.refusal ? answer.refusal->code() : "").text(answer.refusal ? answer.refusal->what() : "");
  write(out, answer.redirect.get());
}

Answer read_answer(FieldReader& in) {
  Answer answer{in.text(), static_cast<Answer::Then>(in.number()), read_following(in)};
  const std::string code = in.text();
  const std::string message = in.text();
  if (!code.empty()) answer.refusal.emplace(code, message);
  answer.redirect = read_redirect(in);
  return answer;
}

void write(FieldWriter& out, const Redirect* redirect) {
  out.number(redirect != nullptr ? 1 : 0);
  if (redirect == nullptr) return;
  out.number(redirect->is_guess ? 0 : redirect->node.id)
      .text(redirect->node.address)
      .number(redirect->remainder ? 1 : 0);
  if (redirect->remainder) write(out, *redirect->remainder);
}

std::shared_ptr<const Redirect> read_redirect(FieldReader& in) {
  if (in.number() == 0) return nullptr;
  Redirect redirect{{in.number(), in.text()}};
  if (in.number() != 0) redirect.remainder = read_request(in);
  return std::make_shared<const Redirect>(std::move(redirect));
}

}  // namespace fray::host::cluster
