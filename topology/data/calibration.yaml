# From slicesim calibrate --from-prior scenarios/validation. scripts/validate writes it.
# A generation takes what it lacks from `all`, and then from prior.yaml.
hardware:
  calibration:
    all:
      link_efficiency: 0.774                # +-4%, measurements: 59
      routed_efficiency: 0.964              # +-8%, measurements: 8
      launch_overhead: 4.26us               # +-16%, measurements: 65
      permute_launch_overhead: 1.79us       # +-23%, measurements: 12
      mesh_step_latency: 1.12us             # +-24%, measurements: 33
      step_latency: 0.179us                 # +-44%, measurements: 59
      dcn_launch_overhead: 3700us           # +-31%, measurements: 18
      dcn_message_latency: 98.3us           # +-70%, measurements: 18
      dcn_efficiency: 0.584                 # +-19%, measurements: 15
      dcn_one_way_efficiency: 0.955         # +-10%, measurements: 3
      dcn_reduce_efficiency: 0.736          # +-14%, measurements: 9
      dcn_doubling_efficiency: 0.938        # +-9%, measurements: 4
      matmul_efficiency: 0.899              # +-6%, measurements: 113
      attention_efficiency: 0.58            # +-12%, measurements: 113
      hbm_efficiency: 0.48                  # +-9%, measurements: 113
      tensor_overlap: 0.466                 # +-17%, measurements: 25
      dcn_overlap: 0.468                    # +-46%, measurements: 27
    tpu7x:
      link_efficiency: 0.892                # +-3%, measurements: 6
      routed_efficiency: 1                  # +-4%, measurements: 1
      launch_overhead: 9.21us               # +-9%, measurements: 18
      mesh_step_latency: 1.27us             # +-37%, measurements: 5
      dcn_launch_overhead: 3830us           # +-20%, measurements: 18
      dcn_efficiency: 0.582                 # +-4%, measurements: 15
      dcn_one_way_efficiency: 0.964         # +-5%, measurements: 3
      dcn_reduce_efficiency: 0.742          # +-3%, measurements: 9
      dcn_doubling_efficiency: 0.944        # +-2%, measurements: 4
      matmul_efficiency: 0.856              # +-5%, measurements: 36
      attention_efficiency: 0.552           # +-4%, measurements: 36
      hbm_efficiency: 0.507                 # +-6%, measurements: 36
      tensor_overlap: 0.232                 # +-24%, measurements: 3
    v2:
      link_efficiency: 0.556                # +-4%, measurements: 13
      launch_overhead: 3.64us               # +-24%, measurements: 13
      mesh_step_latency: 1.07us             # +-36%, measurements: 13
      step_latency: 0.175us                 # +-52%, measurements: 13
    v3:
      matmul_efficiency: 0.87               # +-11%, measurements: 3
      hbm_efficiency: 0.463                 # +-16%, measurements: 3
      tensor_overlap: 0.452                 # +-30%, measurements: 3
    v4:
      link_efficiency: 0.783                # +-6%, measurements: 24
      routed_efficiency: 0.939              # +-6%, measurements: 7
      launch_overhead: 4.16us               # +-5%, measurements: 20
      permute_launch_overhead: 1.49us       # +-8%, measurements: 4
      mesh_step_latency: 1.35us             # +-6%, measurements: 11
      step_latency: 0.161us                 # +-46%, measurements: 24
      dcn_efficiency: 0.597                 # +-21%, measurements: 3
      dcn_doubling_efficiency: 0.942        # +-10%, measurements: 2
      matmul_efficiency: 0.917              # +-6%, measurements: 5
      attention_efficiency: 0.579           # +-21%, measurements: 5
      hbm_efficiency: 0.478                 # +-16%, measurements: 5
      dcn_overlap: 0.485                    # +-50%, measurements: 3
    v5e:
      link_efficiency: 0.828                # +-3%, measurements: 6
      launch_overhead: 2.96us               # +-18%, measurements: 6
      step_latency: 0.193us                 # +-47%, measurements: 6
      dcn_efficiency: 0.575                 # +-21%, measurements: 16
      dcn_reduce_efficiency: 0.733          # +-12%, measurements: 16
      dcn_doubling_efficiency: 0.882        # +-9%, measurements: 13
      matmul_efficiency: 0.986              # +-7%, measurements: 20
      attention_efficiency: 0.541           # +-19%, measurements: 20
      hbm_efficiency: 0.502                 # +-14%, measurements: 20
      tensor_overlap: 0.844                 # +-9%, measurements: 5
      dcn_overlap: 0.457                    # +-51%, measurements: 16
    v5p:
      link_efficiency: 0.777                # +-3%, measurements: 4
      permute_launch_overhead: 2.12us       # +-26%, measurements: 1
      matmul_efficiency: 0.934              # +-5%, measurements: 25
      attention_efficiency: 0.501           # +-17%, measurements: 25
      hbm_efficiency: 0.414                 # +-11%, measurements: 25
      tensor_overlap: 0.605                 # +-16%, measurements: 12
    v6e:
      link_efficiency: 0.85                 # +-3%, measurements: 6
      launch_overhead: 3.4us                # +-24%, measurements: 5
      mesh_step_latency: 0.932us            # +-29%, measurements: 4
      step_latency: 0.165us                 # +-52%, measurements: 6
      matmul_efficiency: 0.845              # +-7%, measurements: 24
      attention_efficiency: 0.752           # +-12%, measurements: 24
      hbm_efficiency: 0.492                 # +-8%, measurements: 24
      tensor_overlap: 0.405                 # +-23%, measurements: 2
