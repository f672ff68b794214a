//! The numbers of the search, each with its range. The feature `tune` makes them UCI options.
//!
//! Margins are in units of score, SEE thresholds in hundredths of a pawn, reductions in
//! 1,024ths of a ply, and weights and shares in 1,024ths. `hindsight_extend_reduction` is in whole
//! plies, `move_count_improvement`, `reverse_futility_emptiness` and `reduction_victim` in 16ths,
//! and `order_victim_weight` and `eval_swing_weight` are plain factors. The horizons are in moves.

crate::tunable::parameters! {
    aspiration_width = 14, 5..=40;
    aspiration_growth = 450, 200..=1200;

    correction_pawn_weight = 50, 20..=140;
    correction_non_pawn_weight = 71, 20..=140;
    correction_minor_weight = 47, 0..=120;
    correction_sequence_weight = 38, 0..=120;
    correction_earlier_weight = 35, 0..=120;
    correction_rate = 192, 60..=320;

    hindsight_extend_reduction = 3, 2..=5;
    hindsight_reduce_margin = 117, 30..=250;
    razor_margin = 282, 120..=500;
    razor_per_depth_squared = 119, 80..=350;
    reverse_futility_per_depth = 65, 30..=120;
    reverse_futility_improving = 42, 10..=120;
    reverse_futility_improvement = 112, 0..=400;
    reverse_futility_gaining = 13, 0..=50;
    reverse_futility_unthreatened = 19, 0..=70;
    reverse_futility_base = 5, -40..=80;
    reverse_futility_correction = 397, 0..=1200;
    reverse_futility_emptiness = 35, -20..=120;
    reverse_futility_share = 637, 200..=1000;
    null_move_margin = 77, 0..=320;
    null_move_margin_per_depth = 16, 0..=30;
    null_move_improvement = 146, -200..=700;
    null_move_reduction = 5341, 4000..=7000;
    null_move_reduction_per_depth = 360, 160..=480;
    null_move_surplus_per_ply = 227, 80..=400;
    probcut_margin = 190, 80..=320;
    probcut_improving = 57, 0..=120;
    tt_probcut_margin = 320, 160..=600;

    move_count_base = 4398, 1500..=6000;
    move_count_per_depth_squared = 947, 500..=1600;
    move_count_share = 695, 600..=1100;
    move_count_improvement = 68, 0..=100;
    futility_margin = 37, 0..=200;
    futility_per_depth = 64, 40..=160;
    futility_history = 9, 0..=24;
    history_pruning_per_depth = 5419, 2500..=9000;
    noisy_futility_margin = 53, 0..=260;
    noisy_futility_per_depth = 64, 30..=200;
    quiet_see_per_depth_squared = 21, 5..=40;
    quiet_see_history = 6, -8..=20;
    noisy_see_per_depth = 111, 40..=160;
    noisy_see_history = 20, 0..=48;
    quiescence_futility_margin = 136, 50..=320;
    quiescence_shortfall = 384, 0..=900;
    quiescence_see = -39, -150..=1;

    singular_min_depth = 5, 4..=8;
    singular_margin_per_depth = 800, 400..=2200;
    singular_tt_pv = 900, 0..=1600;
    double_extension_margin = 4, -10..=40;
    double_extension_pv = 180, 60..=400;
    triple_extension_margin = 70, 25..=180;

    reduction_per_log_squared = 228, 130..=290;
    reduction_per_move = 19, 0..=70;
    reduction_quiet = 1393, 0..=2000;
    reduction_noisy = 643, -600..=1600;
    reduction_pv = 768, 0..=1800;
    reduction_pv_width = 713, 0..=1500;
    reduction_tt_pv = 950, 0..=1800;
    reduction_tt_pv_deep = 400, 0..=1500;
    reduction_tt_pv_failed = 600, 0..=1500;
    reduction_tt_pv_passed = 400, 0..=1500;
    reduction_cut_node = 1797, 600..=3000;
    reduction_cut_node_unguided = 688, 0..=1800;
    reduction_all_node = 168, -400..=900;
    reduction_not_improving = 669, 0..=1500;
    reduction_noisy_tt_move = 1132, 0..=1800;
    reduction_check = 1020, 0..=1800;
    reduction_in_check = 606, 0..=1800;
    reduction_escape = 777, 0..=1600;
    reduction_ignored_threat = 413, 0..=1400;
    reduction_per_unit_short = 6, 0..=14;
    reduction_child_cutoffs = 1125, 0..=1800;
    reduction_quiet_history = 61, 15..=150;
    reduction_noisy_history = 95, 20..=200;
    reduction_correction = 3867, 0..=10000;
    reduction_emptiness = 51, -80..=200;
    reduction_singular = 367, -600..=1200;
    reduction_victim = 16, -50..=100;
    reduction_king = 292, -700..=1500;
    first_move_reduced_from = 2906, 2000..=6000;
    iir_min_depth = 6, 3..=8;
    deeper_margin = 37, 10..=90;
    shallower_margin = 14, 0..=24;

    bonus_per_depth = 314, 150..=600;
    bonus_offset = 61, 0..=150;
    bonus_limit = 2797, 1200..=4000;
    bonus_per_failure = 41, 0..=120;
    penalty_per_depth = 414, 100..=700;
    penalty_offset = 64, 0..=100;
    penalty_limit = 1362, 400..=3000;
    penalty_decay = 88, 0..=300;
    penalty_noisy_share = 1402, 600..=2200;
    butterfly_share = 1324, 600..=2200;
    continuation_near_share = 1182, 500..=2000;
    continuation_far_share = 684, 100..=1400;
    re_search_share = 636, 0..=1600;
    refutation_share = 1155, 300..=2200;
    refutation_noisy_limit = 826, 0..=2000;
    eval_swing_weight = 10, 0..=24;
    eval_swing_limit = 1319, 200..=2000;
    eval_swing_tempo = 43, 10..=80;
    eval_swing_pawn_share = 621, 0..=1500;
    history_butterfly_weight = 1196, 400..=2400;

    order_victim_weight = 23, 8..=40;
    order_noisy_weight = 656, 200..=1200;
    order_butterfly_weight = 1284, 600..=2200;
    order_see_share = 23, 0..=60;
    order_see_base = 50, -120..=220;
    order_check = 7286, 0..=16000;
    order_escape = 13003, 2000..=24000;
    order_blunder = 10257, 2000..=24000;
    order_countermove = 5440, 0..=16000;
    order_killer = 5405, 0..=16000;
    order_bad_quiet = -16491, -30000..=0;

    time_first_horizon = 30, 14..=46;
    time_last_horizon = 22, 8..=36;
    time_increment_share = 700, 400..=1000;
    time_limit_share = 620, 300..=800;
    time_effort_base = 2500, 1800..=3200;
    time_effort_weight = 1850, 1000..=2200;
    time_unstable = 1380, 1000..=2000;
    time_per_stable_iteration = 75, 0..=100;
    time_per_unit_fallen = 7, 0..=20;
}
