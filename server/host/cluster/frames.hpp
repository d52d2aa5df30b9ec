#pragma once

#include "fray/host/auth/tokens.hpp"
#include "fray/host/match/redirect.hpp"

// What nodes say to each other. A frame is its length (4 bytes), a signal (1), a channel (8) and a body. Most bodies
// are fields: a number is 8 bytes, and a text its length and its bytes. Numbers are little-endian.
//
// Nodes of two releases meet in a rolling upgrade. So unknown signals are skipped, fields are added only at the end,
// and a missing one reads as 0 or empty.
namespace fray::host::cluster {

enum class Signal : std::uint8_t {
  // Either way.
  proof = 1,
  beat = 2,
  // From the caller: a session's request; a call of the layer above; the end of a channel.
  request = 3,
  call = 4,
  close = 5,
  // From the other. Each request and each call gets one `answer`.
  answer = 6,
  lines = 7,
  displaced = 8,
  match_moved = 9,
  stopping = 10,
};

struct Frame {
  Signal signal = Signal::beat;
  std::int64_t channel = 0;
  std::string_view body;
};

void append_frame(std::string& bytes, const Frame& frame);
// Of the frame that the bytes begin with, as far as they tell.
std::size_t frame_size(std::string_view bytes);
Frame read_frame(std::string_view whole);

class FieldWriter {
 public:
  FieldWriter& number(std::int64_t value);
  FieldWriter& text(std::string_view value);
  const std::string& body() const { return body_; }

 private:
  std::string body_;
};

class FieldReader {
 public:
  explicit FieldReader(std::string_view body) : rest_(body) {}

  std::int64_t number();
  std::string text();

 private:
  std::string_view rest_;
};

// Whose request it is.
struct Sender {
  Player player;
  std::string address;
  bool wants_presence = false;
  view::Omissions omissions;
};

// The body of a `request`.
struct SentRequest {
  Sender sender;
  PortableRequest request;
};

void write(FieldWriter& out, const Sender& sender, const PortableRequest& request);
void write(FieldWriter& out, const PortableRequest& request);
void write(FieldWriter& out, const Answer& answer);
// A guess is of no use to a node that can ask the store itself, so it is written as unknown.
void write(FieldWriter& out, const Redirect* redirect);
SentRequest read_sent_request(FieldReader& in);
PortableRequest read_request(FieldReader& in);
Answer read_answer(FieldReader& in);
std::shared_ptr<const Redirect> read_redirect(FieldReader& in);

}  // namespace fray::host::cluster
