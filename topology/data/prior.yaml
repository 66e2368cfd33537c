# Round estimates of the calibrated model's constants, for any generation. The shipped fit is drawn to
# them where measurements say little, and one that no measurement depends on is used as it stands here.
link_efficiency: 0.85
routed_efficiency: 0.9
launch_overhead: 4us
permute_launch_overhead: 2us
mesh_step_latency: 0.7us
step_latency: 0.3us
dcn_launch_overhead: 3ms
dcn_message_latency: 100us
dcn_efficiency: 0.6
dcn_one_way_efficiency: 0.9
dcn_reduce_efficiency: 0.7
dcn_scatter_efficiency: 0.5
dcn_doubling_efficiency: 0.9
matmul_efficiency: 0.85
attention_efficiency: 0.65
grouped_efficiency: 0.8
hbm_efficiency: 0.9
elementwise_efficiency: 0.7
gather_efficiency: 0.3
kernel_overhead: 2us
ici_overlap: 0.85
untuned_matmul_efficiency: 0.9
untuned_attention_efficiency: 0.6
untuned_overlap: 0.6
tensor_overlap: 0.5
dcn_overlap: 0.5
