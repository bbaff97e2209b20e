// The program behind the demo recording: three threads trace a scene and a fourth encodes it.
// It has one planted mistake, for the profile to find.
#define _GNU_SOURCE 1
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 400, SPHERES = 24, LIGHTS = 12, BRIGHT_LIGHTS = 2, RENDERERS = 3 };

typedef struct {
    double x, y, z;
} vector;

typedef struct {
    vector origin, direction;
} ray;

typedef struct {
    vector position;
    double size; // A sphere's radius, or a light's power.
} body;

typedef struct {
    body spheres[SPHERES];
    body lights[LIGHTS];
    double pixels[HEIGHT][WIDTH];
    sem_t row_done[HEIGHT];
} scene;

typedef struct {
    scene *world;
    int first_row;
} render_job;

static inline __attribute__((always_inline)) double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// a + scale * b
static inline __attribute__((always_inline)) vector step(vector a, double scale, vector b)
{
    return (vector){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

static vector normalize(vector v)
{
    return step((vector){0}, 1 / sqrt(dot(v, v)), v);
}

static double intersect_sphere(const ray *beam, const body *sphere)
{
    vector to_centre = step(sphere->position, -1, beam->origin);
    double along = dot(to_centre, beam->direction);
    double inside = sphere->size * sphere->size - dot(to_centre, to_centre) + along * along;
    return inside < 0 ? -1 : along - sqrt(inside);
}

static const body *find_nearest(const scene *world, const ray *beam, double *distance)
{
    const body *nearest = NULL;
    *distance = INFINITY;
    for (int i = 0; i < SPHERES; i++) {
        double hit = intersect_sphere(beam, &world->spheres[i]);
        if (hit > 1e-6 && hit < *distance) {
            *distance = hit;
            nearest = &world->spheres[i];
        }
    }
    return nearest;
}

static int compare_power(const void *a, const void *b)
{
    double difference = ((const body *)b)->size - ((const body *)a)->size;
    return (difference > 0) - (difference < 0);
}

// The mistake: the lights never change, yet they are sorted again for every point.
static void rank_lights(const scene *world, body ranked[LIGHTS])
{
    memcpy(ranked, world->lights, sizeof world->lights);
    qsort(ranked, LIGHTS, sizeof *ranked, compare_power);
}

static int in_shadow(const scene *world, const ray *to_light)
{
    double distance;
    return find_nearest(world, to_light, &distance) != NULL;
}

static double shade(const scene *world, vector point, vector normal)
{
    body lights[LIGHTS];
    rank_lights(world, lights);
    double brightness = 0.05;
    for (int i = 0; i < BRIGHT_LIGHTS; i++) {
        ray to_light = {point, normalize(step(lights[i].position, -1, point))};
        double facing = dot(normal, to_light.direction);
        if (facing > 0 && !in_shadow(world, &to_light))
            brightness += lights[i].size * (facing + pow(facing, 40)) / 4;
    }
    return brightness;
}

static double trace_ray(const scene *world, const ray *beam, int bounces)
{
    double distance;
    const body *sphere = find_nearest(world, beam, &distance);
    if (!sphere)
        return 0.2 + 0.2 * beam->direction.y;
    vector point = step(beam->origin, distance, beam->direction);
    vector normal = normalize(step(point, -1, sphere->position));
    double brightness = shade(world, point, normal);
    if (bounces == 0)
        return brightness;
    ray reflected = {point, step(beam->direction, -2 * dot(beam->direction, normal), normal)};
    return 0.6 * brightness + 0.4 * trace_ray(world, &reflected, bounces - 1);
}

static void render_row(scene *world, int y)
{
    for (int x = 0; x < WIDTH; x++) {
        ray beam = {{0}, normalize((vector){x - WIDTH / 2.0, HEIGHT / 2.0 - y, WIDTH})};
        world->pixels[y][x] = trace_ray(world, &beam, 4);
    }
    sem_post(&world->row_done[y]);
}

static void *run_renderer(void *argument)
{
    const render_job *job = argument;
    char name[32];
    snprintf(name, sizeof name, "render-%d", job->first_row + 1);
    pthread_setname_np(pthread_self(), name);
    for (int y = job->first_row; y < HEIGHT; y += RENDERERS)
        render_row(job->world, y);
    return NULL;
}

static int correct_gamma(double brightness)
{
    return (int)(255 * pow(fmin(brightness, 1), 1 / 2.2));
}

static void encode_row(const double *pixels)
{
    for (int x = 0; x < WIDTH; x++)
        printf("%d\n", correct_gamma(pixels[x]));
}

static void *run_encoder(void *argument)
{
    scene *world = argument;
    pthread_setname_np(pthread_self(), "encoder");
    printf("P2 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        sem_wait(&world->row_done[y]);
        encode_row(world->pixels[y]);
    }
    return NULL;
}

static double next_noise(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed / 4294967296.0;
}

// Pushes overlapping spheres apart.
static void relax_spheres(body *spheres)
{
    for (int i = 0; i < SPHERES; i++) {
        for (int j = 0; j < i; j++) {
            vector apart = step(spheres[i].position, -1, spheres[j].position);
            if (sqrt(dot(apart, apart)) < spheres[i].size + spheres[j].size)
                spheres[i].position = step(spheres[i].position, 1e-4, normalize(apart));
        }
    }
}

static void build_scene(scene *world)
{
    uint32_t seed = 7;
    for (int i = 0; i < SPHERES; i++) {
        int column = i % 6, row = i / 6;
        vector centre = {2.0 * column - 5, 2.0 * row - 3, 11 + 2 * next_noise(&seed)};
        world->spheres[i] = (body){centre, 0.8 + 0.5 * next_noise(&seed)};
    }
    for (int round = 0; round < 40000; round++)
        relax_spheres(world->spheres);
    for (int i = 0; i < LIGHTS; i++)
        world->lights[i] = (body){{4.0 * i - 22, 15, -5}, next_noise(&seed)};
    for (int y = 0; y < HEIGHT; y++)
        sem_init(&world->row_done[y], 0, 0);
}

int main(void)
{
    scene *world = calloc(1, sizeof *world);
    if (!world)
        return 1;
    build_scene(world);

    pthread_t threads[RENDERERS + 1];
    render_job jobs[RENDERERS];
    for (int i = 0; i < RENDERERS; i++) {
        jobs[i] = (render_job){world, i};
        pthread_create(&threads[i], NULL, run_renderer, &jobs[i]);
    }
    pthread_create(&threads[RENDERERS], NULL, run_encoder, world);
    for (int i = 0; i <= RENDERERS; i++)
        pthread_join(threads[i], NULL);
    free(world);
    return 0;
}
