#include "quat/quatmap_quat.h"

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "quat/blend.h"
#include "quat/motion.h"
#include "quat/rotation.h"
#include "quat/wire.h"

using quatmap::Quat;
using quatmap::Vec3;
namespace quat = quatmap::quat;

namespace {

float narrow(double value) { return static_cast<float>(value); }
Quat in(qm_quat q) { return {q.x, q.y, q.z, q.w}; }
Vec3 in(const float* v) { return {v[0], v[1], v[2]}; }
quat::Rotator in(const qm_rotator* rotator) { return std::bit_cast<quat::Rotator>(*rotator); }
quat::SpinningSky in(const qm_sky* sky) { return std::bit_cast<quat::SpinningSky>(*sky); }
qm_quat out(const Quat& q) { return {narrow(q.x), narrow(q.y), narrow(q.z), narrow(q.w)}; }

void store(Vec3 v, float* result) {
  for (int axis = 0; axis < 3; ++axis) result[axis] = narrow(v[axis]);
}

/// Copies bytes, as a bit cast must not read the padding.
template <class Opaque, class T>
Opaque wrapped(const T& value) {
  static_assert(sizeof(Opaque) == sizeof(T) && std::is_trivially_copyable_v<T>);
  Opaque opaque;
  std::memcpy(&opaque, &value, sizeof value);
  return opaque;
}

/// How many finite numbers make up `text`, or 0. The C library reads them, as it does the game's.
int read_numbers(const char* text, std::array<float, 4>& numbers) {
  int count = 0;
  for (char* end = nullptr; count < 4; text = end, ++count) {
    numbers[count] = std::strtof(text, &end);
    if (end == text) break;
    if (!std::isfinite(numbers[count])) return 0;
  }
  return text[std::strspn(text, " \t\r\n")] == '\0' ? count : 0;
}

}  // namespace

int qm_read_quat(const char* value, qm_quat* q) {
  std::array<float, 3> unused{};
  return qm_read_skyaxis(value, q, unused.data()) == 4 ? 1 : 0;
}

int qm_read_skyaxis(const char* value, qm_quat* pose, float spin_axis[3]) {
  std::array<float, 4> numbers{};
  const int count = read_numbers(value, numbers);
  const Quat q = Quat::of(in(numbers.data()), numbers[3]);
  if (count == 3) {
    store(q.vector(), spin_axis);
  } else if (count == 4 && length(q) > 0) {
    *pose = out(normalized(q));
  } else {
    return 0;
  }
  return count;
}

int qm_print(qm_quat q, char* text, size_t size) {
  // Adding zero turns -0 into 0.
  return std::snprintf(text, size, "%.9g %.9g %.9g %.9g", q.x + 0.0, q.y + 0.0, q.z + 0.0,
                       q.w + 0.0);
}

qm_quat qm_identity() { return out({}); }
qm_quat qm_set(float x, float y, float z, float w) { return {x, y, z, w}; }
qm_quat qm_add(qm_quat a, qm_quat b) { return out(in(a) + in(b)); }
qm_quat qm_subtract(qm_quat a, qm_quat b) { return out(in(a)-in(b)); }
qm_quat qm_scale(qm_quat q, float factor) { return out(in(q)*factor); }
float qm_dot(qm_quat a, qm_quat b) { return narrow(dot(in(a), in(b))); }
float qm_length(qm_quat q) { return narrow(length(in(q))); }
qm_quat qm_normalize(qm_quat q) { return out(normalized(in(q))); }
qm_quat qm_conjugate(qm_quat q) { return out(conjugate(in(q))); }
qm_quat qm_inverse(qm_quat q) { return out(inverse(in(q))); }
qm_quat qm_multiply(qm_quat a, qm_quat b) { return out(in(a)*in(b)); }
qm_quat qm_divide(qm_quat a, qm_quat b) { return out(in(a) / in(b)); }
qm_quat qm_square(qm_quat q) { return out(square(in(q))); }
qm_quat qm_sqrt(qm_quat q) { return out(quat::sqrt(in(q))); }
qm_quat qm_log(qm_quat q) { return out(quat::log(in(q))); }
qm_quat qm_exp(qm_quat q) { return out(quat::exp(in(q))); }
qm_quat qm_pow(qm_quat q, float exponent) { return out(quat::pow(in(q), exponent)); }

void qm_rotate(qm_quat q, const float v[3], float result[3]) {
  store(quat::rotate(in(q), in(v)), result);
}
void qm_forward(qm_quat q, float result[3]) { store(quat::forward(in(q)), result); }
void qm_up(qm_quat q, float result[3]) { store(quat::up(in(q)), result); }
qm_axis qm_classify(qm_quat q) { return static_cast<qm_axis>(quat::classify(in(q))); }

qm_quat qm_from_axis_angle(float degrees, const float axis[3]) {
  return out(quat::from_axis_angle({degrees, in(axis)}));
}

float qm_to_axis_angle(qm_quat q, float axis[3]) {
  const quat::AxisAngle turn = quat::to_axis_angle(in(q));
  store(turn.axis, axis);
  return narrow(turn.degrees);
}

qm_quat qm_set_angle(qm_quat q, float degrees) { return out(quat::with_angle(in(q), degrees)); }
qm_quat qm_scale_angle(qm_quat q, float factor) { return out(quat::scale_angle(in(q), factor)); }
qm_quat qm_from_matrix(const float m[9]) {
  return out(quat::from_matrix({in(m), in(m + 3), in(m + 6)}));
}

void qm_to_matrix(qm_quat q, float m[9]) {
  const quat::Matrix rows = quat::to_matrix(in(q));
  for (int row = 0; row < 3; ++row) store(rows[row], m + 3 * row);
}

qm_quat qm_from_euler(const float angles[3]) { return out(quat::from_euler(in(angles))); }
void qm_to_euler(qm_quat q, float angles[3]) { store(quat::to_euler(normalized(in(q))), angles); }
qm_quat qm_arc(const float from[3], const float to[3]) { return out(quat::arc(in(from), in(to))); }

qm_quat qm_lerp(qm_quat from, qm_quat to, float t) { return out(quat::lerp(in(from), in(to), t)); }
qm_quat qm_nlerp(qm_quat from, qm_quat to, float t) {
  return out(quat::nlerp(in(from), in(to), t));
}
qm_quat qm_slerp(qm_quat from, qm_quat to, float t) {
  return out(quat::slerp(in(from), in(to), t));
}

qm_steps qm_nlerp_steps(qm_quat from, qm_quat to, int count) {
  return wrapped<qm_steps>(quat::Steps(quat::Steps::Blend::kNlerp, in(from), in(to), count));
}

qm_steps qm_slerp_steps(qm_quat from, qm_quat to, int count) {
  return wrapped<qm_steps>(quat::Steps(quat::Steps::Blend::kSlerp, in(from), in(to), count));
}

int qm_next_step(qm_steps* steps, qm_quat* q) {
  auto own = std::bit_cast<quat::Steps>(*steps);
  const std::optional<Quat> next = own.next();
  *steps = wrapped<qm_steps>(own);
  if (next) *q = out(*next);
  return next ? 1 : 0;
}

void qm_to_bytes(qm_quat q, int8_t bytes[4]) { std::ranges::copy(quat::to_bytes(in(q)), bytes); }
qm_quat qm_from_bytes(const int8_t bytes[4]) {
  return out(quat::from_bytes({bytes[0], bytes[1], bytes[2], bytes[3]}));
}
void qm_to_shorts(qm_quat q, int16_t shorts[4]) {
  std::ranges::copy(quat::to_shorts(in(q)), shorts);
}
qm_quat qm_from_shorts(const int16_t shorts[4]) {
  return out(quat::from_shorts({shorts[0], shorts[1], shorts[2], shorts[3]}));
}
uint32_t qm_to_smallest_three(qm_quat q) { return quat::to_smallest_three(in(q)); }
qm_quat qm_from_smallest_three(uint32_t bits) { return out(quat::from_smallest_three(bits)); }

qm_rotator qm_make_rotator(qm_quat start, const float axis[3], float speed, float accel,
                           float decel) {
  return wrapped<qm_rotator>(quat::Rotator({in(start), in(axis), speed, accel, decel}));
}

void qm_rotator_toggle(qm_rotator* rotator) {
  quat::Rotator own = in(rotator);
  own.toggle();
  *rotator = wrapped<qm_rotator>(own);
}

void qm_rotator_step(qm_rotator* rotator, float seconds) {
  quat::Rotator own = in(rotator);
  own.step(seconds);
  *rotator = wrapped<qm_rotator>(own);
}

qm_state qm_rotator_state(const qm_rotator* rotator) {
  return static_cast<qm_state>(in(rotator).state());
}
float qm_rotator_speed(const qm_rotator* rotator) { return narrow(in(rotator).speed()); }
qm_quat qm_rotator_orientation(const qm_rotator* rotator) { return out(in(rotator).orientation()); }

qm_sky qm_make_sky(qm_quat pose, const float spin_axis[3], float degrees_a_second) {
  return wrapped<qm_sky>(quat::SpinningSky(in(pose), in(spin_axis), degrees_a_second));
}

void qm_sky_set_pose(qm_sky* sky, qm_quat pose, float seconds) {
  quat::SpinningSky own = in(sky);
  own.set_pose(in(pose), seconds);
  *sky = wrapped<qm_sky>(own);
}

void qm_sky_step(qm_sky* sky, float seconds) {
  quat::SpinningSky own = in(sky);
  own.step(seconds);
  *sky = wrapped<qm_sky>(own);
}

qm_quat qm_sky_orientation(const qm_sky* sky) { return out(in(sky).orientation()); }
