#include "game.hpp"

#include <iostream>
#include <thread>
#include <utility>

#include <SDL_clipboard.h>

#include "fray/client/tileset.hpp"
#include "fray/client/wording.hpp"
#include "fray/devices/gamepad.hpp"
#include "fray/devices/speaker.hpp"
#include "fray/scene/scene.hpp"
#include "fray/support/text.hpp"
#include "keyboard.hpp"
#include "meter.hpp"

namespace fray::sdl {
namespace {

using namespace std::chrono_literals;

// At rest, input wakes the loop at once, but the network has to be asked.
constexpr int resting_poll_ms = 16;
constexpr auto benchmark_warm_up = 2s;
constexpr auto complaint_time = 6s;
constexpr auto remark_time = 2s;

class Game {
 public:
  explicit Game(const Options& options)
      : options_(options),
        fonts_(options.font),
        window_(options.window),
        canvas_(fonts_, window_.scale() > 1.5F ? longest_image_side : longest_image_side / 2),
        app_(options.settings),
        speaker_(options.is_muted),
        meter_(std::chrono::seconds(std::max(options.benchmark_s, 1))),
        shows_meter_(options.shows_meter) {}

  void run() {
    window_.show();
    const bool measures = options_.benchmark_s > 0;
    const Time end =
        measures ? Clock::now() + benchmark_warm_up + std::chrono::seconds(options_.benchmark_s) : Time::max();
    while (!closed_ && !app_.has_quit() && Clock::now() < end) {
      const bool animates = scene_.is_animating() || shows_meter_ || measures || canvas_.atlas().is_full();
      if (!animates) SDL_WaitEventTimeout(nullptr, app_.awaits_answer() || app_.awaits_preview() ? 1 : resting_poll_ms);
      std::this_thread::sleep_until(pacer_.due());
      const auto began = thread_cpu_time();
      const bool changed = take_news();
      const Time now = Clock::now();
      if (changed) refresh(now);
      if (!changed && !animates) continue;
      pacer_.begin_frame(now);
      window_.set_title(printable(scene_.summary()));
      if (window_.is_shown()) draw(now, began);
    }
    if (measures) std::cout << meter_.report(window_.renderer_name()) << '\n';
  }

 private:
  // Returns whether the screen may have changed.
  bool take_news() {
    bool changed = std::exchange(is_first_frame_, false);
    for (SDL_Event event; SDL_PollEvent(&event) != 0; changed = true) {
      handle(event);
      // The next event may paste it.
      fill_clipboard();
    }
    changed = gamepad_.advance(Clock::now()) || changed;
    changed = app_.poll() || changed;
    changed = follow_tileset() || changed;
    if (toast_.text.empty() || Clock::now() < toast_until_) return changed;
    toast_ = {};
    return true;
  }

  void refresh(Time now) {
    const std::vector<ui::Cue> cues = app_.take_cues();
    scene_.refresh(cues, gamepad_.is_connected(), now);
    for (const ui::Cue& cue : cues) {
      if (cue.kind == ui::Cue::Kind::call) window_.flash();
      if (const std::optional<Sound> sound = sound_for(cue, scene_.board())) speaker_.play(*sound);
    }
    fill_clipboard();
  }

  void fill_clipboard() {
    if (const auto text = app_.take_copied()) SDL_SetClipboardText(text->c_str());
  }

  void show_toast(client::Sentence toast, Clock::duration time) {
    toast_ = std::move(toast);
    toast_until_ = Clock::now() + time;
  }

  void draw(Time now, std::chrono::nanoseconds began) {
    canvas_.begin(window_.size_pixels(), window_.scale());
    scene_.draw(canvas_, now);
    draw_toast(canvas_, {canvas_.bounds().centre().x, 130}, canvas_.bounds().w, toast_.text, color_of(toast_.tone));
    if (shows_meter_) meter_.draw(canvas_, now);
    const auto built = thread_cpu_time();
    const int draw_calls = window_.draw(canvas_);
    window_.present();
    Meter::Sample sample{now, built - began, thread_cpu_time() - built, draw_calls};
    if (app_.shows_match()) {
      sample.entities = app_.match().state.entities.size();
      sample.tick = app_.match().state.tick;
    }
    meter_.add(sample);
  }

  // Glyphs stand in until it has come, and for good if it cannot be had.
  bool follow_tileset() {
    if (!options_.sprites || !app_.shows_match() || app_.client() == nullptr) return false;
    const auto& tileset = app_.match().state.tileset;
    const bool is_other = tileset != tileset_;
    if (is_other) {
      tileset_ = tileset;
      fetcher_ = client::TilesetFetcher(client::tileset_folder());
      canvas_.use_tileset(0, 0);
    }
    try {
      const auto png = fetcher_.step(*app_.client());
      if (!png) return is_other;
      const Image image = decode_png(*png);
      window_.set_tileset(image);
      canvas_.use_tileset(image.width / std::max(tileset->tile[0], 1), image.height / std::max(tileset->tile[1], 1));
    } catch (const std::runtime_error& error) {
      show_toast({client::as_sentence(std::string("no sprites, as ") + error.what()), client::Tone::bad},
                 complaint_time);
    }
    return true;
  }

  void handle(const SDL_Event& event) {
    switch (event.type) {
      case SDL_QUIT:
        closed_ = true;
        return;
      case SDL_KEYDOWN:
        if (!take_shortcut(event.key)) keyboard_.key_down(event.key.keysym);
        return;
      case SDL_KEYUP:
        return keyboard_.key_up(event.key.keysym);
      case SDL_TEXTINPUT:
        if (!is_control_held_) keyboard_.type(event.text.text);
        return;
      case SDL_MOUSEMOTION:
        return scene_.move_pointer(window_.to_points(event.motion.x, event.motion.y));
      case SDL_MOUSEBUTTONDOWN:
        if (event.button.button == SDL_BUTTON_LEFT)
          scene_.press_button(window_.to_points(event.button.x, event.button.y));
        if (event.button.button == SDL_BUTTON_MIDDLE) scene_.ping(window_.to_points(event.button.x, event.button.y));
        if (event.button.button == SDL_BUTTON_RIGHT) app_.press(client::key::escape);
        return;
      case SDL_MOUSEBUTTONUP:
        return scene_.release_button();
      case SDL_MOUSEWHEEL:
        return scene_.turn_wheel(event.wheel.y);
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE) scene_.move_pointer(std::nullopt);
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) keyboard_.release_all();
        return;
      case SDL_RENDER_DEVICE_RESET:
        return window_.restore_textures();
      default:
        return gamepad_.handle(event, Clock::now());
    }
  }

  bool take_shortcut(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = event.keysym.sym;
    // Some systems report AltGr, which types characters, as Ctrl with Alt.
    is_control_held_ = (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (event.keysym.mod & KMOD_ALT) == 0;
    if (key == SDLK_F3 && event.repeat == 0) shows_meter_ = !shows_meter_;
    if (key == SDLK_F11 && event.repeat == 0) window_.toggle_fullscreen();
    if (!is_control_held_) return false;
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS) scene_.zoom(1);
    if (key == SDLK_MINUS || key == SDLK_KP_MINUS) scene_.zoom(-1);
    if (key == SDLK_0 || key == SDLK_KP_0) scene_.zoom(0);
    if (key == SDLK_v) keyboard_.paste();
    if (key == SDLK_m && event.repeat == 0) {
      speaker_.toggle_mute();
      show_toast({speaker_.is_muted() ? "Sound off" : "Sound on"}, remark_time);
    }
    return true;
  }

  const Options& options_;
  // The font and the display come before the app, so that their lack does not leave a seat taken.
  Fonts fonts_;
  Window window_;
  Canvas canvas_;
  ui::App app_;
  Scene scene_{app_};
  Keyboard keyboard_{app_};
  Gamepad gamepad_{app_};
  Speaker speaker_;
  Pacer pacer_;
  Meter meter_;

  std::optional<protocol::Tileset> tileset_;
  client::TilesetFetcher fetcher_{{}};
  client::Sentence toast_;
  Time toast_until_;

  bool shows_meter_;
  bool is_control_held_ = false;
  bool is_first_frame_ = true;
  bool closed_ = false;
};

}  // namespace

void play(const Options& options) { Game(options).run(); }

}  // namespace fray::sdl
