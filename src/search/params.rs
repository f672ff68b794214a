//! The numbers of the search, each with its range. The feature `tune` makes them UCI options.
//!
//! Margins are in units of score, SEE thresholds in hundredths of a pawn, reductions in
//! 1,024ths of a ply, and weights and shares in 1,024ths. `hindsight_extend_reduction` is in whole
//! plies, `move_count_improvement` in 16ths, and `order_victim_weight` and `eval_swing_weight` are
//! plain factors.

crate::tunable::parameters! {
    aspiration_width = 14, 5..=40;
    aspiration_growth = 450, 200..=1200;

    correction_pawn_weight = 46, 20..=140;
    correction_non_pawn_weight = 60, 20..=140;
    correction_minor_weight = 40, 0..=120;
    correction_sequence_weight = 36, 0..=120;
    correction_earlier_weight = 36, 0..=120;
    correction_rate = 160, 60..=320;

    hindsight_extend_reduction = 3, 2..=5;
    hindsight_reduce_margin = 140, 30..=250;
    razor_margin = 295, 120..=500;
    razor_per_depth_squared = 135, 80..=350;
    reverse_futility_per_depth = 70, 30..=120;
    reverse_futility_improving = 45, 10..=120;
    reverse_futility_improvement = 146, 0..=400;
    reverse_futility_gaining = 14, 0..=50;
    reverse_futility_unthreatened = 20, 0..=70;
    reverse_futility_base = 12, -40..=80;
    reverse_futility_correction = 400, 0..=1200;
    null_move_margin = 105, 0..=320;
    null_move_margin_per_depth = 16, 0..=30;
    null_move_reduction = 5300, 4000..=7000;
    null_move_reduction_per_depth = 360, 160..=480;
    null_move_surplus_per_ply = 200, 80..=400;
    probcut_margin = 175, 80..=320;
    probcut_improving = 60, 0..=120;
    tt_probcut_margin = 320, 160..=600;

    move_count_base = 4200, 1500..=6000;
    move_count_per_depth_squared = 1070, 500..=1600;
    move_count_share = 720, 600..=1100;
    move_count_improvement = 64, 0..=100;
    futility_margin = 50, 0..=200;
    futility_per_depth = 80, 40..=160;
    futility_history = 7, 0..=24;
    history_pruning_per_depth = 5800, 2500..=9000;
    noisy_futility_margin = 55, 0..=260;
    noisy_futility_per_depth = 78, 30..=200;
    quiet_see_per_depth_squared = 21, 5..=40;
    noisy_see_per_depth = 100, 40..=160;
    noisy_see_history = 21, 0..=48;
    quiescence_futility_margin = 150, 50..=320;
    quiescence_see = -40, -150..=1;

    singular_min_depth = 5, 4..=8;
    singular_margin_per_depth = 800, 400..=2200;
    singular_tt_pv = 900, 0..=1600;
    double_extension_margin = 4, -10..=40;
    double_extension_pv = 180, 60..=400;
    triple_extension_margin = 70, 25..=180;

    reduction_per_log_squared = 230, 130..=290;
    reduction_per_move = 25, 0..=70;
    reduction_quiet = 1030, 0..=2000;
    reduction_noisy = 400, -1000..=1200;
    reduction_pv = 770, 0..=1800;
    reduction_pv_width = 600, 0..=1500;
    reduction_tt_pv = 950, 0..=1800;
    reduction_tt_pv_deep = 400, 0..=1500;
    reduction_tt_pv_failed = 600, 0..=1500;
    reduction_tt_pv_passed = 400, 0..=1500;
    reduction_cut_node = 1600, 600..=3000;
    reduction_cut_node_unguided = 700, 0..=1800;
    reduction_all_node = 250, -400..=900;
    reduction_not_improving = 790, 0..=1500;
    reduction_noisy_tt_move = 1040, 0..=1800;
    reduction_check = 850, 0..=1800;
    reduction_in_check = 700, 0..=1800;
    reduction_escape = 700, 0..=1600;
    reduction_ignored_threat = 450, 0..=1400;
    reduction_per_unit_short = 6, 0..=14;
    reduction_child_cutoffs = 1150, 0..=1800;
    reduction_quiet_history = 55, 15..=150;
    reduction_noisy_history = 100, 20..=200;
    reduction_correction = 4000, 0..=10000;
    first_move_reduced_from = 3072, 2000..=6000;
    iir_min_depth = 6, 3..=8;
    deeper_margin = 34, 10..=90;
    shallower_margin = 13, 0..=24;

    bonus_per_depth = 350, 150..=600;
    bonus_offset = 65, 0..=150;
    bonus_limit = 2700, 1200..=4000;
    bonus_per_failure = 45, 0..=120;
    penalty_per_depth = 245, 100..=700;
    penalty_offset = 60, 0..=100;
    penalty_limit = 1050, 400..=3000;
    penalty_decay = 120, 0..=300;
    penalty_noisy_share = 1350, 600..=2200;
    butterfly_share = 1400, 600..=2200;
    refutation_share = 1150, 300..=2200;
    refutation_noisy_limit = 900, 0..=2000;
    eval_swing_weight = 10, 0..=24;
    eval_swing_limit = 1150, 200..=2000;
    eval_swing_tempo = 47, 10..=80;

    order_victim_weight = 22, 8..=40;
    order_butterfly_weight = 1300, 600..=2200;
    order_see_share = 15, 0..=60;
    order_check = 9000, 0..=16000;
    order_escape = 14000, 2000..=24000;
    order_blunder = 10000, 2000..=24000;
    order_countermove = 4000, 0..=16000;
    order_killer = 5000, 0..=16000;
    order_bad_quiet = -14000, -30000..=0;

    time_horizon = 28, 14..=40;
    time_increment_share = 700, 400..=1000;
    time_limit_share = 620, 300..=800;
    time_effort_base = 2500, 1800..=3200;
    time_effort_weight = 1850, 1000..=2200;
    time_unstable = 1380, 1000..=2000;
    time_per_stable_iteration = 75, 0..=100;
    time_per_unit_fallen = 7, 0..=20;
}
