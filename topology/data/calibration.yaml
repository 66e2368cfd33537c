# From slicesim calibrate --from-prior scenarios/validation, by scripts/validate.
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
      dcn_launch_overhead: 3780us           # +-31%, measurements: 18
      dcn_message_latency: 99.2us           # +-70%, measurements: 18
      dcn_efficiency: 0.585                 # +-19%, measurements: 15
      dcn_one_way_efficiency: 0.957         # +-10%, measurements: 3
      dcn_reduce_efficiency: 0.749          # +-14%, measurements: 6
      dcn_scatter_efficiency: 0.514         # +-26%, measurements: 3
      dcn_doubling_efficiency: 0.933        # +-9%, measurements: 4
      matmul_efficiency: 0.77               # +-5%, measurements: 141
      attention_efficiency: 0.54            # +-12%, measurements: 113
      grouped_efficiency: 0.968             # +-8%, measurements: 37
      hbm_efficiency: 0.785                 # +-6%, measurements: 126
      elementwise_efficiency: 0.685         # +-13%, measurements: 113
      kernel_overhead: 2.89us               # +-51%, measurements: 154
      tensor_overlap: 0.645                 # +-23%, measurements: 25
      dcn_overlap: 0.263                    # +-39%, measurements: 27
      ici_overlap: 0.689                    # +-14%, measurements: 112
      untuned_matmul_efficiency: 0.947      # +-11%, measurements: 28
      untuned_attention_efficiency: 0.549   # +-21%, measurements: 28
      untuned_overlap: 0.499                # +-41%, measurements: 28
    tpu7x:
      link_efficiency: 0.892                # +-3%, measurements: 6
      routed_efficiency: 1                  # +-4%, measurements: 1
      launch_overhead: 9.21us               # +-9%, measurements: 18
      mesh_step_latency: 1.27us             # +-37%, measurements: 5
      dcn_launch_overhead: 3930us           # +-20%, measurements: 18
      dcn_efficiency: 0.583                 # +-4%, measurements: 15
      dcn_one_way_efficiency: 0.966         # +-5%, measurements: 3
      dcn_reduce_efficiency: 0.757          # +-4%, measurements: 6
      dcn_scatter_efficiency: 0.517         # +-6%, measurements: 3
      dcn_doubling_efficiency: 0.938        # +-2%, measurements: 4
      matmul_efficiency: 0.741              # +-3%, measurements: 41
      attention_efficiency: 0.552           # +-4%, measurements: 36
      grouped_efficiency: 1                 # +-10%, measurements: 29
      hbm_efficiency: 0.775                 # +-5%, measurements: 37
      elementwise_efficiency: 0.761         # +-12%, measurements: 36
      kernel_overhead: 2.93us               # +-52%, measurements: 42
      tensor_overlap: 0.566                 # +-35%, measurements: 3
      ici_overlap: 0.712                    # +-13%, measurements: 36
    v2:
      link_efficiency: 0.556                # +-4%, measurements: 13
      launch_overhead: 3.64us               # +-24%, measurements: 13
      mesh_step_latency: 1.07us             # +-36%, measurements: 13
      step_latency: 0.175us                 # +-52%, measurements: 13
    v3:
      matmul_efficiency: 0.767              # +-10%, measurements: 3
      hbm_efficiency: 0.785                 # +-12%, measurements: 3
      elementwise_efficiency: 0.684         # +-18%, measurements: 3
    v4:
      link_efficiency: 0.783                # +-6%, measurements: 24
      routed_efficiency: 0.939              # +-6%, measurements: 7
      launch_overhead: 4.16us               # +-5%, measurements: 20
      permute_launch_overhead: 1.49us       # +-8%, measurements: 4
      mesh_step_latency: 1.35us             # +-6%, measurements: 11
      step_latency: 0.161us                 # +-46%, measurements: 24
      dcn_efficiency: 0.618                 # +-21%, measurements: 3
      dcn_reduce_efficiency: 0.761          # +-11%, measurements: 3
      dcn_doubling_efficiency: 0.948        # +-10%, measurements: 2
      matmul_efficiency: 0.803              # +-4%, measurements: 5
      attention_efficiency: 0.54            # +-21%, measurements: 5
      hbm_efficiency: 0.786                 # +-12%, measurements: 5
      elementwise_efficiency: 0.687         # +-19%, measurements: 5
    v5e:
      link_efficiency: 0.828                # +-3%, measurements: 6
      launch_overhead: 2.96us               # +-18%, measurements: 6
      step_latency: 0.193us                 # +-47%, measurements: 6
      dcn_efficiency: 0.537                 # +-21%, measurements: 16
      dcn_reduce_efficiency: 0.73           # +-11%, measurements: 16
      dcn_doubling_efficiency: 0.841        # +-9%, measurements: 13
      matmul_efficiency: 0.817              # +-3%, measurements: 34
      attention_efficiency: 0.505           # +-18%, measurements: 20
      hbm_efficiency: 0.748                 # +-4%, measurements: 29
      elementwise_efficiency: 0.663         # +-19%, measurements: 20
      tensor_overlap: 0.783                 # +-14%, measurements: 5
      dcn_overlap: 0.229                    # +-36%, measurements: 16
      ici_overlap: 0.68                     # +-16%, measurements: 20
    v5p:
      link_efficiency: 0.777                # +-3%, measurements: 4
      permute_launch_overhead: 2.12us       # +-26%, measurements: 1
      matmul_efficiency: 0.827              # +-4%, measurements: 25
      attention_efficiency: 0.528           # +-18%, measurements: 25
      grouped_efficiency: 0.965             # +-7%, measurements: 7
      hbm_efficiency: 0.802                 # +-11%, measurements: 25
      elementwise_efficiency: 0.73          # +-17%, measurements: 25
      tensor_overlap: 0.656                 # +-22%, measurements: 12
    v6e:
      link_efficiency: 0.85                 # +-3%, measurements: 6
      launch_overhead: 3.4us                # +-24%, measurements: 5
      mesh_step_latency: 0.932us            # +-29%, measurements: 4
      step_latency: 0.165us                 # +-52%, measurements: 6
      matmul_efficiency: 0.666              # +-4%, measurements: 33
      attention_efficiency: 0.562           # +-10%, measurements: 24
      grouped_efficiency: 0.97              # +-9%, measurements: 1
      hbm_efficiency: 0.8                   # +-5%, measurements: 27
      elementwise_efficiency: 0.594         # +-11%, measurements: 24
      ici_overlap: 0.666                    # +-16%, measurements: 24
