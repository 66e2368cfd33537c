"""A decoder's training step in plain JAX, with AdamW's state, compiled and never run."""
import jax
import jax.numpy as jnp
from jax.sharding import Mesh, NamedSharding, PartitionSpec

WIDTH, HEADS, MLP, WORDS = 512, 8, 1408, 4096


def norm(x):
    return x * jax.lax.rsqrt(jnp.mean(x * x, -1, keepdims=True) + 1e-6)


def layer(x, weights):
    q, k, v = (jnp.einsum("btd,dhk->bthk", norm(x), weights[name]) for name in "qkv")
    attended = jax.nn.dot_product_attention(q, k, v, is_causal=True)
    x = x + jnp.einsum("bthk,dhk->btd", attended, weights["o"])
    hidden = jax.nn.silu(norm(x) @ weights["gate"]) * (norm(x) @ weights["up"])
    return x + hidden @ weights["down"]


def compile_step(*, tokens=512, layers=2, devices=1, scan=False, remat=False, donate=True,
                 dtype="float32"):
    """Returns the compiled step and its mesh. Weights and sequences are sharded as in FSDP."""
    mesh = Mesh(jax.devices()[:devices], ["fsdp"])
    block = jax.checkpoint(layer) if remat else layer

    def loss(weights, words):
        weights = jax.tree.map(lambda w: w.astype(dtype), weights)
        x = jax.lax.with_sharding_constraint(weights["table"][words], words_shape.sharding)
        if scan:
            x, _ = jax.lax.scan(lambda x, each: (block(x, each), None), x, weights["layers"])
        for each in [] if scan else weights["layers"]:
            x = block(x, each)
        logits = jax.nn.log_softmax(norm(x) @ weights["table"].T)
        return -jnp.take_along_axis(logits, words[..., None], -1).mean()

    def step(state, words):
        weights, mean, square = state
        gradients = jax.grad(loss)(weights, words)
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, gradients)
        square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, gradients)
        return jax.tree.map(lambda w, m, s: w - 1e-3 * m / jnp.sqrt(s), weights, mean,
                            square), mean, square

    def array(shape, stack=(), dtype="float32"):
        rows = NamedSharding(mesh, PartitionSpec(*[None] * len(stack), "fsdp"))
        return jax.ShapeDtypeStruct(stack + shape, dtype, sharding=rows)

    shapes = {name: (WIDTH, HEADS, WIDTH // HEADS) for name in "qkvo"}
    shapes |= {"gate": (WIDTH, MLP), "up": (WIDTH, MLP), "down": (MLP, WIDTH)}
    one = {name: array(shape, (layers,) if scan else ()) for name, shape in shapes.items()}
    state = ({"table": array((WORDS, WIDTH)), "layers": one if scan else [one] * layers},) * 3
    words_shape = array((2 * devices, tokens), dtype="int32")
    jitted = jax.jit(step, donate_argnums=(0,) if donate else (),
                     out_shardings=jax.tree.map(lambda each: each.sharding, state))
    return jitted.lower(state, words_shape).compile(), mesh
