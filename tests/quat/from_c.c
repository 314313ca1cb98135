/* Calls each function of the C header, from C. The mathematics is tested in quat_test.cpp. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "quatmap_quat.h"

static int failures;

#define CHECK(condition) \
  ((condition) ? 0 : (++failures, printf("line %d: %s\n", __LINE__, #condition)))

static const float kX[3] = {1, 0, 0}, kY[3] = {0, 1, 0}, kZ[3] = {0, 0, 1};

static int near(float a, float b) { return fabsf(a - b) < 1e-4F; }
static int same(qm_quat a, qm_quat b) { return near(qm_length(qm_subtract(a, b)), 0); }
static int same_vector(const float* a, const float* b) {
  return near(a[0], b[0]) && near(a[1], b[1]) && near(a[2], b[2]);
}
static qm_quat yaw(float degrees) { return qm_from_axis_angle(degrees, kZ); }

static void reads_and_prints(void) {
  qm_quat q = qm_identity();
  float axis[3] = {0, 0, 0};
  char text[64];
  CHECK(qm_read_quat(" 0 0 2 2 ", &q) && same(q, yaw(90)));
  CHECK(!qm_read_quat("0 0 0 0", &q) && !qm_read_quat("0 0 1", &q) && !qm_read_quat("", &q));
  CHECK(!qm_read_quat("0 0 0 1 0", &q) && !qm_read_quat("nan 0 0 1", &q) && same(q, yaw(90)));
  CHECK(qm_read_skyaxis("0 1 0", &q, axis) == 3 && same_vector(axis, kY) && same(q, yaw(90)));
  CHECK(qm_read_skyaxis("0 0 1 0", &q, axis) == 4 && same(q, yaw(180)));
  CHECK(qm_read_skyaxis("0", &q, axis) == 0);
  qm_print(qm_set(-0.0F, 0.5F, -1, 2), text, sizeof text);
  CHECK(strcmp(text, "0 0.5 -1 2") == 0);
}

static void does_algebra(void) {
  const qm_quat q = qm_set(1, 2, 2, 4);
  CHECK(near(qm_length(q), 5) && near(qm_dot(q, qm_identity()), 4));
  CHECK(same(qm_add(q, q), qm_scale(q, 2)) && same(qm_normalize(q), qm_scale(q, 0.2F)));
  CHECK(same(qm_inverse(q), qm_scale(qm_conjugate(q), 0.04F)));
  CHECK(same(qm_multiply(qm_set(1, 0, 0, 0), qm_set(0, 1, 0, 0)), qm_set(0, 0, 1, 0)));
  CHECK(same(qm_divide(yaw(90), yaw(30)), yaw(60)) && same(qm_pow(yaw(30), 3), yaw(90)));
  CHECK(same(qm_square(qm_sqrt(q)), q) && same(qm_exp(qm_log(q)), q));
}

static void rotates(void) {
  const float angles[3] = {10, 20, 30};
  const qm_quat q = qm_from_euler(angles);
  float v[3], m[9];
  CHECK(same(q, qm_set(0.239298F, 0.127679F, 0.144878F, 0.951549F)));
  qm_to_euler(q, v);
  CHECK(same_vector(v, angles));
  qm_to_matrix(q, m);
  CHECK(near(m[3], 0.336824F) && same(qm_from_matrix(m), q));
  qm_rotate(yaw(-90), kY, v);
  CHECK(same_vector(v, kX));
  qm_forward(yaw(90), v);
  CHECK(same_vector(v, kY));
  qm_up(qm_from_axis_angle(90, kY), v);
  CHECK(same_vector(v, kX));
  CHECK(qm_classify(yaw(-100)) == QM_MINUS_Y && same(qm_arc(kX, kY), yaw(90)));
  CHECK(near(qm_to_axis_angle(yaw(50), v), 50) && same_vector(v, kZ));
  CHECK(same(qm_set_angle(yaw(50), 20), yaw(20)) && same(qm_scale_angle(yaw(50), 2), yaw(100)));
}

static void blends_and_packs(void) {
  qm_steps steps = qm_slerp_steps(yaw(0), yaw(90), 3);
  qm_quat q;
  int8_t bytes[4];
  int16_t shorts[4];
  CHECK(qm_next_step(&steps, &q) && same(q, qm_slerp(yaw(0), yaw(90), 1 / 3.0F)) &&
        same(q, yaw(30)));
  steps = qm_nlerp_steps(yaw(0), yaw(90), 1);
  CHECK(qm_next_step(&steps, &q) && same(q, yaw(90)) && !qm_next_step(&steps, &q));
  CHECK(same(qm_normalize(qm_lerp(yaw(0), q, 0.5F)), qm_nlerp(yaw(0), q, 0.5F)));
  qm_to_bytes(q, bytes);
  qm_to_shorts(q, shorts);
  CHECK(same(qm_from_bytes(bytes), q) && same(qm_from_shorts(shorts), q));
  CHECK(same(qm_from_smallest_three(qm_to_smallest_three(q)), q));
}

static void moves(void) {
  qm_rotator fan = qm_make_rotator(qm_identity(), kZ, 100, 100, 0);
  qm_sky sky = qm_make_sky(qm_identity(), kZ, 10);
  int frame;
  qm_rotator_toggle(&fan);
  CHECK(qm_rotator_state(&fan) == QM_ACCELERATING);
  for (frame = 0; frame < 10; ++frame) qm_rotator_step(&fan, 0.1F);
  CHECK(qm_rotator_state(&fan) == QM_FULL_SPEED && near(qm_rotator_speed(&fan), 100));
  CHECK(same(qm_rotator_orientation(&fan), yaw(45)));
  qm_sky_set_pose(&sky, yaw(90), 2);
  qm_sky_step(&sky, 3);
  CHECK(same(qm_sky_orientation(&sky), yaw(100)));
}

int main(void) {
  reads_and_prints();
  does_algebra();
  rotates();
  blends_and_packs();
  moves();
  return failures != 0;
}
