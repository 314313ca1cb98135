/* Quaternions for Quake II game code, in C. Link with quatmap_quat and the maths library.
 *
 * The world is right-handed with +Z up, a model faces +X, and every angle is in degrees. A vector
 * is three floats, so a vec3_t will do. Nothing here allocates, and every type is plain data. */
#ifndef QUATMAP_QUAT_H
#define QUATMAP_QUAT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming) */

typedef struct {
  float x, y, z, w;
} qm_quat;

/* Spawn keys */

/* Reads the value of _quat or _skyquat, and normalises it. Returns 0, and leaves *q alone, unless
 * the value is four finite numbers that are not all zero. */
int qm_read_quat(const char* value, qm_quat* q);

/* Reads skyaxis or _skyspin. Four numbers go to *pose and three to spin_axis; returns how many
 * there were, or 0 if the value is neither. */
int qm_read_skyaxis(const char* value, qm_quat* pose, float spin_axis[3]);

/* Writes "x y z w" with enough digits to restore it, like snprintf. 64 bytes always suffice. */
int qm_print(qm_quat q, char* text, size_t size);

/* Algebra */

qm_quat qm_identity(void);
qm_quat qm_set(float x, float y, float z, float w);
qm_quat qm_add(qm_quat a, qm_quat b);
qm_quat qm_subtract(qm_quat a, qm_quat b);
qm_quat qm_scale(qm_quat q, float factor);
float qm_dot(qm_quat a, qm_quat b);
float qm_length(qm_quat q);
qm_quat qm_normalize(qm_quat q); /* Zero becomes the identity. */
qm_quat qm_conjugate(qm_quat q);
qm_quat qm_inverse(qm_quat q);
qm_quat qm_multiply(qm_quat a, qm_quat b); /* Turns by b, then by a. */
qm_quat qm_divide(qm_quat a, qm_quat b);   /* a times the inverse of b. */
qm_quat qm_square(qm_quat q);
qm_quat qm_sqrt(qm_quat q);
qm_quat qm_log(qm_quat q);
qm_quat qm_exp(qm_quat q);
qm_quat qm_pow(qm_quat q, float exponent);

/* Rotations; q has unit length */

typedef enum { QM_PLUS_X, QM_MINUS_X, QM_PLUS_Y, QM_MINUS_Y, QM_PLUS_Z, QM_MINUS_Z } qm_axis;

void qm_rotate(qm_quat q, const float v[3], float result[3]);
void qm_forward(qm_quat q, float result[3]);
void qm_up(qm_quat q, float result[3]);
qm_axis qm_classify(qm_quat q); /* The axis nearest to forward. */

qm_quat qm_from_axis_angle(float degrees, const float axis[3]);
float qm_to_axis_angle(qm_quat q, float axis[3]); /* The degrees and the axis suit glRotate. */
qm_quat qm_set_angle(qm_quat q, float degrees);
qm_quat qm_scale_angle(qm_quat q, float factor);

/* m[3 * row + column]; the columns are forward, left and up. */
qm_quat qm_from_matrix(const float m[9]);
void qm_to_matrix(qm_quat q, float m[9]);

/* Pitch, yaw and roll, as in s.angles. */
qm_quat qm_from_euler(const float angles[3]);
void qm_to_euler(qm_quat q, float angles[3]);

qm_quat qm_arc(const float from[3], const float to[3]); /* The least turn between directions. */

/* Blends, the short way round */

qm_quat qm_lerp(qm_quat from, qm_quat to, float t);
qm_quat qm_nlerp(qm_quat from, qm_quat to, float t);
qm_quat qm_slerp(qm_quat from, qm_quat to, float t);

typedef struct {
  double opaque[9];
} qm_steps;

qm_steps qm_nlerp_steps(qm_quat from, qm_quat to, int count);
qm_steps qm_slerp_steps(qm_quat from, qm_quat to, int count);
int qm_next_step(qm_steps* steps, qm_quat* q); /* Returns 0 after `count` steps. */

/* Wire forms; any bits unpack to a unit quaternion */

void qm_to_bytes(qm_quat q, int8_t bytes[4]);
qm_quat qm_from_bytes(const int8_t bytes[4]);
void qm_to_shorts(qm_quat q, int16_t shorts[4]);
qm_quat qm_from_shorts(const int16_t shorts[4]);
uint32_t qm_to_smallest_three(qm_quat q);
qm_quat qm_from_smallest_three(uint32_t bits);

/* A rotator */

typedef enum { QM_STOPPED, QM_ACCELERATING, QM_FULL_SPEED, QM_DECELERATING } qm_state;
typedef struct {
  double opaque[13];
} qm_rotator;

/* It begins stopped. speed is in degrees a second about the world axis; accel and decel are in
 * degrees a second squared, and 0 or less means at once. */
qm_rotator qm_make_rotator(qm_quat start, const float axis[3], float speed, float accel,
                           float decel);
void qm_rotator_toggle(qm_rotator* rotator);
void qm_rotator_step(qm_rotator* rotator, float seconds);
qm_state qm_rotator_state(const qm_rotator* rotator);
float qm_rotator_speed(const qm_rotator* rotator);
qm_quat qm_rotator_orientation(const qm_rotator* rotator);

/* A sky */

typedef struct {
  double opaque[14];
} qm_sky;

qm_sky qm_make_sky(qm_quat pose, const float spin_axis[3], float degrees_a_second);
void qm_sky_set_pose(qm_sky* sky, qm_quat pose, float seconds); /* Slerps, then spins again. */
void qm_sky_step(qm_sky* sky, float seconds);
qm_quat qm_sky_orientation(const qm_sky* sky);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
