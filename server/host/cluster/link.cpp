#include "fray/host/cluster/link.hpp"

#include <utility>

#include <fmt/core.h>

#include "fray/host/base/random.hpp"
#include "fray/host/cluster/limits.hpp"

namespace fray::host::cluster {
namespace {

// With the version of the handshake.
constexpr std::string_view greeting_start = "fray-link 1 ";
constexpr std::size_t nonce_letters = 26;
constexpr std::size_t kept_buffer_bytes = std::size_t{1} << 20;

void trim(std::string& buffer) {
  if (buffer.empty() && buffer.capacity() > kept_buffer_bytes) buffer.shrink_to_fit();
}

}  // namespace

bool is_greeting(std::string_view line) {
  return line.starts_with(greeting_start) && line.size() == greeting_start.size() + nonce_letters;
}

Link::Link(Loop& loop, WirePointer wire, const Tokens& key, std::string greeting)
    : loop_(loop), wire_(std::move(wire)), key_(key), is_caller_(greeting.empty()), greeting_(std::move(greeting)) {}

void Link::start() {
  wire_->start(weak_from_this());
  beat();
}

void Link::send(const Frame& frame) {
  if (is_open()) write(frame);
}

void Link::close(const std::string& why) {
  if (std::exchange(stage_, Stage::closed) == Stage::closed) return;
  const auto self = shared_from_this();
  wire_->close();
  closed(why);
}

int Link::silent_beats_allowed() const { return limits::silent_beats; }

void Link::connected(std::string binding) {
  binding_ = std::move(binding);
  if (is_caller_) {
    greeting_ = std::string(greeting_start) + random_code(nonce_letters);
    return wire_->send(greeting_ + '\n');
  }
  nonce_ = random_code(nonce_letters);
  write({Signal::proof, 0, FieldWriter().text(proof(/*by_caller=*/false)).text(nonce_).body()});
}

void Link::received(std::string_view bytes) {
  inbox_ += bytes;
  std::string_view rest = inbox_;
  while (stage_ != Stage::closed) {
    const std::size_t size = frame_size(rest);
    if (!is_open() && size > limits::handshake_bytes) return close("what answers there is no node of a cluster");
    if (size > limits::frame_bytes) return close("it sent too long a frame");
    if (size > rest.size()) break;
    const Frame frame = read_frame(rest.substr(0, size));
    rest.remove_prefix(size);
    if (is_open()) {
      hear(frame);
    } else {
      check_proof(frame);
    }
  }
  inbox_.erase(0, inbox_.size() - rest.size());
  trim(inbox_);
  if (is_open()) silent_beats_ = 0;
}

void Link::check_proof(const Frame& frame) {
  FieldReader in(frame.body);
  const std::string given = in.text();
  if (is_caller_) nonce_ = in.text();
  if (frame.signal != Signal::proof || !same_secret(given, proof(!is_caller_))) {
    return close("it does not have this cluster's key, or a proxy between the nodes ends their TLS");
  }
  if (is_caller_) write({Signal::proof, 0, FieldWriter().text(proof(/*by_caller=*/true)).body()});
  stage_ = Stage::open;
  opened();
}

std::string Link::proof(bool by_caller) const {
  return key_.sign(by_caller ? "caller" : "called", FieldWriter().text(greeting_).text(nonce_).text(binding_).body());
}

void Link::write(const Frame& frame) {
  append_frame(outgoing_, frame);
  wire_->send(outgoing_);
  outgoing_.clear();
  trim(outgoing_);
}

// Beats are counted, and not time, so that a node that was paused itself does not blame the others.
void Link::beat() {
  if (stage_ == Stage::closed) return;
  if (silent_beats_++ > silent_beats_allowed()) return close("it has gone silent");
  send({Signal::beat});
  loop_.at(loop_.now() + limits::beat, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->beat();
  });
}

}  // namespace fray::host::cluster
