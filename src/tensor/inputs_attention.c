/* Flash attention. */
#include "tensor/inputs.h"

#define HALF_MINUS_INFINITY 0xFC00
#define SEEN_KEYS 32

float attention_scale(uint32_t length)
{
    return (float)(1 / square_root(length));
}

struct head {
    const float *query, *keys, *values;
    const uint16_t *mask;
};

/* An error in a score moves the result towards that key's value, by the key's share. */
static void expect_attention(struct problem_builder *builder, size_t first, struct head head)
{
    size_t keys = builder->shape->m;
    size_t length = builder->shape->k;
    double scale = (double)attention_scale(builder->shape->k);
    AUTO_FREE float *shares = must_alloc(2 * keys, sizeof *shares);
    AUTO_FREE double *score_errors = must_alloc(keys, sizeof *score_errors);
    float *column = shares + keys;
    double total = 0;
    for (size_t key = 0; key < keys; key++) {
        struct dot_product score = dot(head.keys + key * length, head.query, length, 0);
        shares[key] = head.mask[key] ? 0 : (float)exponential(score.sum * scale);
        score_errors[key] = scale * statistical_bound(&score, HALF_ROUNDOFF);
        total += (double)shares[key];
    }
    for (size_t i = 0; i < length; i++) {
        for (size_t key = 0; key < keys; key++)
            column[key] = head.values[key * length + i];
        struct dot_product mix = dot(column, shares, keys, 0);
        double moved = 0;
        for (size_t key = 0; key < keys; key++) {
            double move =
                (double)shares[key] * ((double)column[key] - mix.sum / total) * score_errors[key];
            moved += move * move;
        }
        expect(builder, first + i, mix.sum / total,
               (statistical_bound(&mix, HALF_ROUNDOFF) + square_root(moved)) / total);
    }
}

void inputs_flash_attention(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const float *queries = add_activations(builder, shape->k, shape->n, HEADS);
    AUTO_FREE float *keys = decode_input(add_weights(builder, shape->k, shape->m, HEADS / 2));
    AUTO_FREE float *values = decode_input(add_weights(builder, shape->k, shape->m, HEADS / 2));
    uint16_t *mask = add_input(builder, tensor_type_named("f16"), shape->m, MASK_ROWS, 1);
    /* As in a model, each token reaches one key further than the one before. It sees few of those,
     * since a sum of halves gets a wider bound for every term. */
    for (size_t i = 0; i < (size_t)shape->m * MASK_ROWS; i++) {
        bool is_seen = i % shape->m <= shape->m - MASK_ROWS + i / shape->m &&
                       random_between(&builder->random, 1, (int)shape->m) <= SEEN_KEYS;
        mask[i] = is_seen || i % shape->m == 0 ? 0 : HALF_MINUS_INFINITY;
    }
    begin_results(builder, shape->k, (size_t)HEADS * shape->n);
    for (size_t token = 0; token < shape->n; token++) {
        for (size_t head = 0; head < HEADS; head++) {
            size_t shared = head / 2 * shape->m * shape->k;
            expect_attention(builder, (token * HEADS + head) * shape->k,
                             (struct head){queries + (head * shape->n + token) * shape->k,
                                           keys + shared, values + shared,
                                           mask + token * shape->m});
        }
    }
}
